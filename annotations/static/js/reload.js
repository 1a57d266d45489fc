/** For a page that only waits for the worker: look again in a moment. */
setTimeout(() => location.reload(), 2000);
