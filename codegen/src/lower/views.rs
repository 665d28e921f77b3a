//! One object as the read, the create and the update each see it.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use crate::openapi::Shape;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum View {
    Read,
    Create,
    Update,
}

impl View {
    pub const ALL: [Self; 3] = [Self::Read, Self::Create, Self::Update];
    pub const REQUESTS: [Self; 2] = [Self::Create, Self::Update];
}

#[derive(Clone, Default)]
pub struct ByView<T> {
    pub read: T,
    pub create: T,
    pub update: T,
}

pub type Views = ByView<Option<Rc<Shape>>>;

impl<T> ByView<T> {
    pub fn from_fn(mut value: impl FnMut(View) -> T) -> Self {
        Self { read: value(View::Read), create: value(View::Create), update: value(View::Update) }
    }

    /// The requests first, since an argument has the type and the description of what is sent.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        [&self.create, &self.update, &self.read].into_iter()
    }
}

impl Views {
    pub fn of_answer(shape: Rc<Shape>) -> Self {
        Self { read: Some(shape), ..Self::default() }
    }

    pub fn of_request(shape: &Shape) -> Self {
        Self { create: Some(Rc::new(shape.clone())), ..Self::default() }
    }
}

impl<T> Index<View> for ByView<T> {
    type Output = T;

    fn index(&self, view: View) -> &T {
        match view {
            View::Read => &self.read,
            View::Create => &self.create,
            View::Update => &self.update,
        }
    }
}

impl<T> IndexMut<View> for ByView<T> {
    fn index_mut(&mut self, view: View) -> &mut T {
        match view {
            View::Read => &mut self.read,
            View::Create => &mut self.create,
            View::Update => &mut self.update,
        }
    }
}
