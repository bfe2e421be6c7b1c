//! Items, stats, battles, sounds, save slots and the console.
