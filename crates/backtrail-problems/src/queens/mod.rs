//! N-Queens: place one queen on every row so that no two attack each other.
