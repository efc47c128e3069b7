//! The drive of examples/preset_drive.c, from Rust. Build: rustc --edition 2021 drive.rs

#[rustfmt::skip]
mod kingpin;

use kingpin::*;
use std::ffi::CStr;
use std::ptr::{null, null_mut};

/// Makes a call that can fail, and gives its sentence if it does.
fn attempt(call: impl FnOnce(*mut kp_error) -> kp_result) -> Result<(), String> {
    let mut error = kp_error::default();
    if call(&mut error) == KP_OK {
        return Ok(());
    }
    let message = unsafe { CStr::from_ptr(error.message.as_ptr()) };
    Err(message.to_string_lossy().into_owned())
}

fn main() -> Result<(), String> {
    let plane = kp_shape_def {
        kind: KP_SHAPE_PLANE,
        ..Default::default()
    };
    let input = kp_vehicle_input {
        throttle: 1.0,
        steer: 0.125,
        ..Default::default()
    };
    let mut world = null_mut();
    let (mut ground, mut car, mut hash) = (0, 0, 0);
    let mut state = kp_vehicle_state::default();
    unsafe {
        attempt(|e| kp_world_create(null(), None, null_mut(), &mut world, e))?;
        attempt(|e| kp_body_create(world, &kp_body_def::default(), &mut ground, e))?;
        attempt(|e| kp_shape_create(world, ground, &plane, null(), null_mut(), e))?;
        attempt(|e| kp_preset_spawn(world, KP_PRESET_SEDAN, null(), &mut car, e))?;
        attempt(|e| kp_vehicle_set_input(world, car, &input, e))?;
        for _ in 0..300 {
            attempt(|e| kp_world_step(world, 1.0 / 60.0, e))?;
        }
        attempt(|e| kp_vehicle_get_state(world, car, &mut state, e))?;
        attempt(|e| kp_world_hash(world, &mut hash, e))?;
        kp_world_destroy(world);
    }
    println!("{:.2} m/s, hash {:016x}", state.speed, hash);
    Ok(())
}
