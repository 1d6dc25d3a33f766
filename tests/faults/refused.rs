//! Damage that the preamble and the checksums catch.

use std::fs;

use hoptable::Tables;

use crate::allocations::largest_during;
use crate::golden::{self, NAMES};
use crate::image::{Image, refusal};

fn check_changes<Masks: IntoIterator<Item = u8>>(names: &[&str], masks: impl Fn(usize) -> Masks) {
    for name in names {
        let sound = golden::bytes(name);
        for at in 0..sound.len() {
            for mask in masks(at) {
                let mut bytes = sound.clone();
                bytes[at] ^= mask;
                let message = refusal(bytes);
                let named = message.contains("damaged") && message.contains("checksum");
                assert!(named, "{name}, byte {at} ^ {mask}: {message}");
            }
        }
    }
}

#[test]
fn a_flipped_bit_in_any_byte_is_called_damage() {
    check_changes(&NAMES, |at| [1 << (at % 8)]);
}

#[test]
fn heavy_every_change_to_any_byte_is_called_damage() {
    // The checksums know nothing of what a section holds, so one file of each kind is enough.
    check_changes(&["leaper", "two-byte", "dense", "labels", "lanes", "flat-sqrt2"], |_| 1..=255);
}

#[test]
fn a_file_cut_at_any_length_is_called_truncated() {
    for name in NAMES {
        let bytes = golden::bytes(name);
        for length in 1..bytes.len() {
            let message = refusal(bytes[..length].to_vec());
            assert!(message.contains("truncated"), "{name} at {length}: {message}");
            let has_preamble = message.contains(&format!("{length} of {} bytes", bytes.len()));
            assert_eq!(has_preamble, length >= 32, "{message}");
        }
    }
}

#[test]
fn empty_and_foreign_files_are_told_apart() {
    assert!(refusal(Vec::new()).contains("empty"));
    for foreign in [&b"hi\n"[..], b"\x89PNG\r\n\x1a\n and the rest of a picture", &[0; 4096]] {
        let message = refusal(foreign.to_vec());
        assert!(message.contains("not a hoptable"), "{message}");
    }
}

#[test]
fn a_newer_version_says_to_upgrade() {
    for version in [2, 256, u32::MAX as usize] {
        let newer = Image::of("leaper").set("version", version);
        let unsealed = refusal(newer.bytes.clone());
        assert!(unsealed.contains("damaged") && unsealed.contains("upgrade"), "{unsealed}");
        let message = refusal(newer.sealed());
        assert!(message.contains(&format!("version {version}")), "{message}");
        assert!(message.contains("upgrade") && !message.contains("damaged"), "{message}");
    }
    assert!(!refusal(Image::of("leaper").set("file length", 1).bytes).contains("upgrade"));
}

#[test]
fn an_unknown_kind_of_section_says_to_upgrade() {
    for kind in [5, u32::MAX as usize] {
        let message = refusal(Image::of("leaper").set("kind", kind).sealed());
        assert!(message.contains(&format!("kind {kind}: upgrade")), "{message}");
    }
}

#[test]
fn loading_does_not_trust_the_stated_length() {
    let folder = tempfile::tempdir().unwrap();
    let (path, sound) = (folder.path().join("t.hop"), Image::of("leaper"));
    for (bytes, message) in [
        (sound.set("file length", 1 << 30).sealed(), "truncated"),
        (sound.set("file length", usize::MAX).sealed(), "truncated"),
        (sound.set("file length", 0).sealed(), "past its stated"),
        ([&sound.bytes[..], &[0]].concat(), "past its stated"),
        ([&sound.bytes[..], &vec![0; 1 << 20]].concat(), "past its stated"),
        (vec![0; 1 << 20], "not a hoptable"),
    ] {
        fs::write(&path, bytes).unwrap();
        let largest = largest_during(|| {
            let error = Tables::load(&path).unwrap_err().to_string();
            assert!(error.contains(message), "no {message:?} in {error:?}");
        });
        assert!(largest < 1 << 16, "{message}: {largest} bytes");
    }
}
