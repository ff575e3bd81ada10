//! The heap and its collector.
