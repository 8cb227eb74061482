web: loose-ends serve --host 0.0.0.0 --port ${PORT:-8000}
worker: loose-ends worker
