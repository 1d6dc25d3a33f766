//! hoptable for C.
