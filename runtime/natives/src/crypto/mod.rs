//! Ciphers and Base64, many blocks at a time. They are natives and not kernels, so that they are as fast in a program
//! that calls them once. The overlay leaves short inputs, and the odd bytes at each end, to the library's own code.

mod aes;
mod base64;
mod chacha20;
mod poly1305;

crate::glue::natives![mod aes, base64, chacha20, poly1305];
