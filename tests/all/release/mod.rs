//! What users stored with a release, and the commands that they ran, must keep working.
//!
//! Add to these tests for each release. Do not change them to let a change pass.

mod stored;
