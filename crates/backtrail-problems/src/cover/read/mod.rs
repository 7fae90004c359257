//! Reading instances: Knuth's DLX format, and matrices of 0 and 1.

mod dlx;
mod json;
mod rows;
mod table;
