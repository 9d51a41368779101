//! Sizes, colours, flipping, conditions, costs and richer goals.

mod commands;
mod expressions;
mod goals;
mod mixtures;
mod three_pegs;
