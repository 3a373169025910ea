//! A search of every play, cell by cell.
