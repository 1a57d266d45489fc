"""Files in and out. Each format is a module with `read` and `write` over `document.AnnotatedText`."""
