//! Tests of reading a project file.
