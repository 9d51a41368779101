//! Values as bytes, for another rank or for a checkpoint.

cfg_select! {
    feature = "commands" => {
        use borsh::{BorshDeserialize, BorshSerialize};

        pub(crate) trait Portable: BorshSerialize + BorshDeserialize {}

        impl<T: BorshSerialize + BorshDeserialize> Portable for T {}

        pub(crate) fn encode(value: &impl BorshSerialize) -> Vec<u8> {
            borsh::to_vec(value).expect("no list has 2^32 items")
        }

        pub(crate) fn decode<T: BorshDeserialize>(bytes: &[u8]) -> T {
            borsh::from_slice(bytes).expect("a value of this type was encoded")
        }
    }
    // The bare library works alone and saves nothing, so it does not build the encoder.
    _ => {
        pub(crate) trait Portable {}

        impl<T> Portable for T {}

        pub(crate) fn encode<T>(_: &T) -> Vec<u8> {
            unreachable!("there is no other rank")
        }

        pub(crate) fn decode<T>(_: &[u8]) -> T {
            unreachable!("there is no other rank")
        }
    }
}
