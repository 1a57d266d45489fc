"""Files in and out. Each format is a module that reads or writes `document.AnnotatedText`."""
