//! The only places where the caller's pointers are read or written.
//!
//! Each function checks for null; all else is the caller's promise, stated in `lib.rs`.

use std::ffi::{CStr, c_char};
use std::ptr::NonNull;

use crate::status::{Failure, MobmindStatus, Outcome};

fn null(name: &str) -> Failure {
    MobmindStatus::NullPointer.because(format_args!("`{name}` is null"))
}

pub unsafe fn shared<'a, T>(pointer: *const T, name: &str) -> Outcome<&'a T> {
    // SAFETY: the caller promises a live handle.
    unsafe { pointer.as_ref() }.ok_or_else(|| null(name))
}

pub unsafe fn exclusive<'a, T>(pointer: *mut T, name: &str) -> Outcome<&'a mut T> {
    // SAFETY: the caller promises a live handle that no other thread is using.
    unsafe { pointer.as_mut() }.ok_or_else(|| null(name))
}

pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a str> {
    if pointer.is_null() {
        return Err(null(name));
    }
    // SAFETY: the caller promises a string that ends in a NUL.
    let string = unsafe { CStr::from_ptr(pointer) };
    string.to_str().map_err(|error| {
        let place = error.valid_up_to();
        MobmindStatus::BadUtf8.because(format_args!("`{name}` is not UTF-8, from byte {place}"))
    })
}

pub unsafe fn optional_text<'a>(pointer: *const c_char, name: &str) -> Outcome<Option<&'a str>> {
    (!pointer.is_null())
        .then(|| text(pointer, name))
        .transpose()
}

/// An empty array may be null.
pub unsafe fn slice<'a, T>(pointer: *const T, length: usize, name: &str) -> Outcome<&'a [T]> {
    if length == 0 {
        return Ok(&[]);
    }
    if pointer.is_null() {
        return Err(null(name));
    }
    // A negative length from C arrives as a huge one.
    if length > isize::MAX as usize / size_of::<T>() {
        return Err(
            MobmindStatus::BadArgument.because(format_args!("`{name}` cannot be {length} long"))
        );
    }
    // SAFETY: the caller promises `length` readable items.
    Ok(unsafe { std::slice::from_raw_parts(pointer, length) })
}

/// One field of each struct in the caller's array.
pub struct Fields<T> {
    first: *const T,
    stride: usize,
    count: usize,
}

impl<T: Copy> Fields<T> {
    /// An empty array may be null.
    pub unsafe fn new(first: *const T, stride: usize, count: usize) -> Outcome<Self> {
        if first.is_null() && count > 0 {
            return Err(null("first"));
        }
        if stride < size_of::<T>() || count > isize::MAX as usize / stride {
            return Err(MobmindStatus::BadArgument.because(format_args!(
                "there cannot be {count} values with a stride of {stride} bytes"
            )));
        }
        Ok(Self {
            first,
            stride,
            count,
        })
    }

    /// Fills as much of `column` as there are fields for.
    #[inline]
    pub fn gather<U>(&self, column: &mut [U], convert: impl Fn(T) -> U) {
        for (index, value) in (0..self.count).zip(column) {
            // SAFETY: the caller promises `count` fields, `stride` apart. Its structs may be packed.
            *value = convert(unsafe { self.first.byte_add(index * self.stride).read_unaligned() });
        }
    }
}

/// Where one result goes. Made before the work, so that a null changes nothing.
pub struct Out<T>(NonNull<T>);

impl<T> Out<T> {
    pub unsafe fn new(pointer: *mut T, name: &str) -> Outcome<Self> {
        NonNull::new(pointer).map(Self).ok_or_else(|| null(name))
    }

    pub fn put(&self, value: T) -> Outcome {
        // SAFETY: the caller promises room for a `T`, which need not hold one yet.
        unsafe { self.0.write(value) };
        Ok(())
    }
}

impl<T> Out<*mut T> {
    /// For a new handle, which stays null if the call fails.
    pub unsafe fn for_handle(pointer: *mut *mut T, name: &str) -> Outcome<Self> {
        let out = Self::new(pointer, name)?;
        out.put(std::ptr::null_mut())?;
        Ok(out)
    }

    pub fn give(&self, handle: T) -> Outcome {
        self.put(Box::into_raw(Box::new(handle)))
    }
}

/// Frees a handle that [`Out::give`] made. Null is allowed.
pub unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        crate::status::guard(|| {
            // SAFETY: the caller promises a live handle, and never to use it again.
            drop(unsafe { Box::from_raw(handle) });
            Ok(())
        });
    }
}

/// The caller's array for results, and where their number goes.
pub struct Buffer<T> {
    start: *mut T,
    capacity: usize,
    count: Out<usize>,
}

impl<T> Buffer<T> {
    /// With no capacity the array may be null, which asks for the size.
    pub unsafe fn new(start: *mut T, capacity: usize, count: *mut usize) -> Outcome<Self> {
        if start.is_null() && capacity > 0 {
            return Err(null("buffer"));
        }
        let count = Out::new(count, "count")?;
        Ok(Self {
            start,
            capacity,
            count,
        })
    }

    /// Reports how many results there are, and fails unless they fit.
    pub fn require(&self, needed: usize) -> Outcome {
        self.count.put(needed)?;
        let capacity = self.capacity;
        if needed > capacity {
            let message =
                format_args!("the buffer has room for {capacity}, and {needed} are needed");
            return Err(MobmindStatus::ShortBuffer.because(message));
        }
        Ok(())
    }

    /// Writes one result, if there is room for it.
    #[inline]
    pub fn offer(&self, index: usize, item: T) {
        if index < self.capacity {
            // SAFETY: the caller promises room for `capacity` items.
            unsafe { self.start.add(index).write(item) };
        }
    }

    /// Writes as many as fit, and fails unless all did.
    #[inline]
    pub fn fill(&self, items: impl IntoIterator<Item = T>) -> Outcome {
        // A state's members are faster to fold than to step through.
        self.require(items.into_iter().fold(0, |index, item| {
            self.offer(index, item);
            index + 1
        }))
    }

    pub fn copy(&self, items: &[T]) -> Outcome
    where
        T: Copy,
    {
        self.require(items.len())?;
        if !items.is_empty() {
            // SAFETY: they fit, and the caller's array is none of ours.
            unsafe {
                self.start
                    .copy_from_nonoverlapping(items.as_ptr(), items.len())
            };
        }
        Ok(())
    }
}

impl Buffer<c_char> {
    /// The count includes the closing NUL.
    pub fn write_text(&self, text: &str) -> Outcome {
        let text = crate::status::c_string(text);
        self.require(text.count_bytes() + 1)?;
        self.fill(text.as_bytes_with_nul().iter().map(|&byte| byte as c_char))
    }
}
