//! Places, movement, triggers and the camera.
