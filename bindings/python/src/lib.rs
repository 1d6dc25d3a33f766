//! hoptable for Python.
