//! Unpacks zips, within the limits of a submission and never outside its folder.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use crate::grade::clutter::is_clutter;
use crate::grade::escape::visible_path;
use crate::grade::run::cleanup;
use crate::grade::run::contents::Size;
use crate::grade::walk::MAX_DEPTH;

pub struct Archive(Mutex<ZipArchive<BufReader<File>>>);

/// A file or folder in a zip.
pub struct Member {
    index: usize,
    /// Where it is to go. It holds only plain names.
    pub path: PathBuf,
    pub is_folder: bool,
    pub is_link: bool,
    has_a_way_up: bool,
    /// Whether the zip has its name twice, with different contents.
    is_ambiguous: bool,
    bytes: u64,
    pub checksum: u32,
}

impl Member {
    /// The first part of its path.
    pub fn top(&self) -> &Path {
        self.path.iter().next().unwrap_or_default().as_ref()
    }
}

impl Archive {
    /// Opens the zip, and lists what it holds besides a Mac's own notes and Git's history.
    pub fn open(file: &Path) -> Result<(Self, Vec<Member>)> {
        let zip = ZipArchive::new(BufReader::new(File::open(file)?))
            .context("it is damaged, or no zip")?;
        let mut ambiguous = HashSet::new();
        if zip.has_duplicate_names() {
            ambiguous =
                ambiguous_names(file, zip.central_directory_start()).context("it is damaged")?;
        }
        let mut members = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            // A Mac writes UTF-8 without saying so, and parts each accent from its letter.
            let name: String = match str::from_utf8(entry.name_raw()) {
                Ok(name) => name.nfc().collect(),
                Err(_) => entry.name()?.into(),
            };
            let parts = Vec::from_iter(name.split(['/', '\\']));
            let path: PathBuf = parts
                .iter()
                .filter(|part| !matches!(**part, "" | "." | ".."))
                .collect();
            if path.file_name().is_some()
                && !parts.contains(&"__MACOSX")
                && !parts.contains(&".git")
            {
                members.push(Member {
                    index,
                    path,
                    is_folder: name.ends_with(['/', '\\']),
                    is_link: entry.is_symlink(),
                    has_a_way_up: parts.contains(&".."),
                    is_ambiguous: ambiguous.contains(entry.name_raw()),
                    bytes: entry.size(),
                    checksum: entry.crc32(),
                });
            }
        }
        Ok((Self(Mutex::new(zip)), members))
    }

    /// Writes the members in the folder, except the links. `size` is that of the submission so far.
    pub fn unpack(&self, members: &[Member], folder: &Path, size: &mut Size) -> Result<()> {
        for member in members {
            let name = visible_path(&member.path);
            ensure!(
                !member.has_a_way_up,
                "the name of {name} leads out of its folder"
            );
            ensure!(
                member.path.iter().count() <= MAX_DEPTH,
                "it has folders nested over {MAX_DEPTH} deep"
            );
            ensure!(
                !member.is_ambiguous || is_clutter(&member.path),
                "it has two different files called {name}"
            );
            size.add(member.bytes, "it")?;
        }
        let _running = cleanup::hold_off_stopping()?;
        for member in members.iter().filter(|member| !member.is_link) {
            cleanup::ensure_not_stopping()?;
            let path = folder.join(&member.path);
            self.write(member, &path)
                .with_context(|| visible_path(&member.path))?;
        }
        Ok(())
    }

    fn write(&self, member: &Member, path: &Path) -> Result<()> {
        if member.is_folder {
            return Ok(fs::create_dir_all(path)?);
        }
        let mut zip = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        ensure!(
            !zip.by_index_data(member.index)?.encrypted(),
            "it is encrypted"
        );
        let entry = zip.by_index(member.index)?;
        let mode = entry.unix_mode().unwrap_or(0) & 0o100 | 0o600;
        // A zip may understate a size, so no more than that is read.
        let mut packed = entry.take(member.bytes + 1);
        if let Ok(earlier) = File::open(path) {
            ensure!(
                is_clutter(path) || is_same(earlier, packed)?,
                "it would overwrite a different file"
            );
            return Ok(());
        }
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = OpenOptions::new()
            .write(true)
            .create_new(true)
            .mode(mode)
            .open(path)?;
        ensure!(
            io::copy(&mut packed, &mut file)? == member.bytes,
            "it is damaged"
        );
        Ok(())
    }
}

/// The names that the zip's index has twice, with different contents. The `zip` crate shows only the
/// last of them, so the index is read here: each entry is 46 bytes, a name and two further fields.
fn ambiguous_names(file: &Path, index_start: u64) -> io::Result<HashSet<Vec<u8>>> {
    let mut index = BufReader::new(File::open(file)?);
    index.seek(SeekFrom::Start(index_start))?;
    let (mut contents, mut ambiguous, mut header) = (HashMap::new(), HashSet::new(), [0; 46]);
    while index.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x01\x02") {
        let length_at = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
        let mut name = vec![0; length_at(28).into()];
        index.read_exact(&mut name)?;
        index.seek_relative(i64::from(length_at(30)) + i64::from(length_at(32)))?;
        let checksum_and_size = [&header[16..20], &header[24..28]].concat();
        if *contents
            .entry(name.clone())
            .or_insert(checksum_and_size.clone())
            != checksum_and_size
        {
            ambiguous.insert(name);
        }
    }
    Ok(ambiguous)
}

fn is_same(one: impl Read, other: impl Read) -> io::Result<bool> {
    let mut other = BufReader::new(other).bytes();
    for byte in BufReader::new(one).bytes() {
        if Some(byte?) != other.next().transpose()? {
            return Ok(false);
        }
    }
    Ok(other.next().is_none())
}

/// Takes off the one folder that wraps all the members, if there is one and it means nothing.
pub fn unwrap(members: &mut Vec<Member>, is_meant: impl Fn(&Path) -> bool) {
    let mut tops = Vec::from_iter(members.iter().map(|member| member.top().to_owned()));
    tops.retain(|top| !is_clutter(top));
    tops.dedup();
    let [top] = &tops[..] else {
        return;
    };
    let is_a_file = members
        .iter()
        .any(|member| member.path == *top && !member.is_folder);
    let is_a_package = members
        .iter()
        .any(|member| member.path == top.join("__init__.py"));
    if is_a_file || is_a_package || is_meant(top) {
        return;
    }
    members.retain(|member| member.path.starts_with(top) && member.path != *top);
    for member in members {
        member.path = member.path.iter().skip(1).collect();
    }
}
