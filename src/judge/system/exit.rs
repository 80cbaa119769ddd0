//! How a program ended. Each system says what its codes mean.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exit(pub u32);

impl Exit {
    pub fn is_success(self) -> bool {
        self.0 == 0
    }
}
