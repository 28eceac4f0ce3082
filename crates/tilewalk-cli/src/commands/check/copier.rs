//! Chooses what goes into the temporary copy.
//!
//! First come the small files around the solver, among which its input is likely to be. Then comes
//! all else that is the project's, as far as an allowance goes.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::{fs, io};

use tilewalk::mistakes::Job;

use super::process::Supervisor;
use super::project::Project;
use super::temporary_copy::TemporaryCopy;
use super::{folders, paths};

const MAX_NEARBY_FOLDERS: usize = 200;
const MAX_NEARBY_ENTRIES: usize = 5000;
const MAX_LEVELS_UP: usize = 3;
const MAX_SMALL_FILE_BYTES: u64 = 4 << 20;

/// A subfolder with more entries would leave no room for the nearby files that matter.
const MAX_SUBFOLDER_ENTRIES: usize = 300;

/// How much may still be copied.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    entries: usize,
    bytes: u64,
}

impl Allowance {
    const NEARBY: Self = Self { entries: 1000, bytes: 32 << 20 };
    pub(super) const USUAL: Self = Self { entries: 10_000, bytes: 128 << 20 };
    pub(super) const LARGE: Self = Self { entries: 100_000, bytes: 1 << 30 };

    /// Takes off one entry of this size, if there is room for it.
    fn take(&mut self, bytes: u64) -> bool {
        let has_room = self.entries > 0 && bytes <= self.bytes;
        if has_room {
            *self = Self { entries: self.entries - 1, bytes: self.bytes - bytes };
        }
        has_room
    }
}

/// What came of the copying.
#[derive(Default)]
pub(super) struct Contents {
    /// The small files around the project's own folders, the nearest first.
    pub(super) nearby: Vec<PathBuf>,
    /// The project's files and folders for which there was no room.
    pub(super) over_allowance: Vec<PathBuf>,
    /// The subfolders of a broad folder that nothing names.
    pub(super) unrelated: Vec<PathBuf>,
}

pub(super) fn fill(
    copy: &TemporaryCopy,
    project: &Project,
    job: Job,
    allowance: Allowance,
    supervisor: &Supervisor,
) -> io::Result<Contents> {
    let (contents, nearby_folders) = Default::default();
    let mut copier = Copier { copy, project, supervisor, contents, nearby_folders };
    copier.copy_nearby(job)?;
    for file in project.named.iter().chain(&project.scripts).filter(|path| path.is_file()) {
        copier.copy_once(file)?;
    }
    copier.copy_project(allowance)?;
    Ok(copier.contents)
}

struct Copier<'a> {
    copy: &'a TemporaryCopy,
    project: &'a Project,
    supervisor: &'a Supervisor,
    contents: Contents,
    /// The counterparts of the folders whose small files were copied.
    nearby_folders: HashSet<PathBuf>,
}

impl Copier<'_> {
    fn copy_nearby(&mut self, job: Job) -> io::Result<()> {
        let own_folders = self.project.own_folders.iter().cloned();
        let mut queue: BinaryHeap<_> = own_folders.map(|it| Reverse((0, 0, it))).collect();
        let mut allowance = Allowance::NEARBY;
        while let Some(Reverse((distance, ups, folder))) = queue.pop()
            && allowance.entries > 0
            && self.nearby_folders.len() < MAX_NEARBY_FOLDERS
        {
            if !self.nearby_folders.insert(self.copy.make_folder(&folder)?) {
                continue;
            }
            let is_broad = folders::is_broad(&folder);
            for path in self.entries(&folder, MAX_NEARBY_ENTRIES) {
                let Ok(about) = path.metadata() else { continue };
                if about.is_dir() {
                    // Even a folder whose files are not copied can then be written into.
                    if !is_broad || distance == 0 {
                        self.copy.make_folder(&path)?;
                    }
                    let farther = distance_of(&path, is_broad, job);
                    queue.extend(farther.map(|it| Reverse((distance + it, MAX_LEVELS_UP, path))));
                } else if about.is_file()
                    && about.len() <= MAX_SMALL_FILE_BYTES
                    && !(is_broad && is_private(&path))
                    && allowance.take(about.len())
                {
                    self.copy_once(&path)?;
                    self.contents.nearby.push(path);
                }
            }
            let is_repository = folder.join(".git").exists();
            if is_repository {
                self.make_empty_repository(&folder)?;
            }
            let is_top = is_broad || ups == MAX_LEVELS_UP || is_repository;
            let parent = folder.parent().filter(|_| !is_top);
            queue.extend(parent.map(|parent| Reverse((distance + 2, ups + 1, parent.to_owned()))));
        }
        Ok(())
    }

    /// Goes breadth first, and takes large files last, so that no one thing uses up the allowance.
    fn copy_project(&mut self, mut allowance: Allowance) -> io::Result<()> {
        let roots = roots(self.project);
        let mut queue = VecDeque::from(roots.clone());
        let (mut seen, mut large_files) = (HashSet::new(), Vec::new());
        while let Some(path) = queue.pop_front() {
            let Ok(about) = path.metadata() else { continue };
            if about.is_dir() {
                if !allowance.take(0) && !self.nearby_folders.contains(&self.copy.of(&path)) {
                    self.contents.over_allowance.push(path);
                } else if seen.insert(self.copy.make_folder(&path)?) {
                    queue.extend(self.entries_to_copy(&path, &roots));
                }
            } else if about.len() > MAX_SMALL_FILE_BYTES && !roots.contains(&path) {
                large_files.push((about.len(), path));
            } else if about.is_file() {
                self.copy_within(&mut allowance, about.len(), path)?;
            }
        }
        large_files.sort();
        large_files
            .into_iter()
            .try_for_each(|(size, it)| self.copy_within(&mut allowance, size, it))
    }

    fn entries_to_copy(&mut self, folder: &Path, roots: &[PathBuf]) -> Vec<PathBuf> {
        let mut entries = self.entries(folder, usize::MAX);
        // Cargo is told to build afresh in another place.
        entries.retain(|path| !folders::is_cargo_intermediate(path));
        if folders::is_broad(folder) {
            entries.retain(|path| !is_private(path) && !roots.contains(path));
            let is_unrelated = |it: &mut PathBuf| it.is_dir() && !folders::is_named_for_inputs(it);
            self.contents.unrelated.extend(entries.extract_if(.., is_unrelated));
        }
        entries
    }

    fn copy_within(
        &mut self,
        allowance: &mut Allowance,
        size: u64,
        file: PathBuf,
    ) -> io::Result<()> {
        if self.copy.has(&file) {
            return Ok(());
        }
        if !(allowance.take(size) && self.copy_once(&file)?) {
            self.contents.over_allowance.push(file);
        }
        Ok(())
    }

    /// Returns whether the copy has the file afterwards.
    fn copy_once(&self, file: &Path) -> io::Result<bool> {
        self.supervisor.fail_if_signalled()?;
        Ok(self.copy.has(file) || self.copy.copy_file(file)?)
    }

    /// Scripts ask Git for the top folder. The user's own `.git` may hold paths out of the copy.
    fn make_empty_repository(&self, folder: &Path) -> io::Result<()> {
        let git = self.copy.make_folder(folder)?.join(".git");
        ["objects", "refs"].iter().try_for_each(|name| fs::create_dir_all(git.join(name)))?;
        fs::write(git.join("HEAD"), "ref: refs/heads/main\n")
    }

    fn entries(&self, folder: &Path, limit: usize) -> Vec<PathBuf> {
        if folders::is_system(folder) {
            return Vec::new();
        }
        let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(limit);
        let ours = self.supervisor.temporary_folder().file_name();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| !is_in_git(path) && path.file_name() != ours);
        paths.sort();
        paths
    }
}

/// The files and folders that are the project's with all that is in them, the most wanted first.
fn roots(project: &Project) -> Vec<PathBuf> {
    let above = || project.own_folders.iter().flat_map(|folder| folder.ancestors());
    // Such a folder is what is left of a word that is no path.
    let is_above = |path: &Path| above().any(|folder| folder == path);
    let named = project.named.iter().chain(&project.mentioned).filter(|path| !is_above(path));
    let named = named.filter(|path| !is_in_git(path)).flat_map(|path| {
        let environment = path.ancestors().find(|it| folders::is_virtual_environment(it));
        environment.into_iter().chain([&**path]).map(Path::to_owned)
    });
    let modules = above().map(|folder| folder.join("node_modules"));
    paths::distinct(named.chain(project.own_folders.iter().cloned()).chain(modules))
}

/// How much further a folder is than its parent, if it may hold the solver's input or its source.
fn distance_of(folder: &Path, is_parent_broad: bool, job: Job) -> Option<usize> {
    let is_full =
        || fs::read_dir(folder).is_ok_and(|mut it| it.nth(MAX_SUBFOLDER_ENTRIES).is_some());
    match folders::is_generated(folder) {
        true => None,
        false if folders::is_named_for_inputs(folder) => Some(1),
        // These may lead anywhere, and have nothing to do with the solver.
        false if is_parent_broad || folder.is_symlink() => None,
        false if paths::has_day(&paths::name(folder), job) => Some(1),
        false => (!is_full()).then_some(3),
    }
}

fn is_in_git(path: &Path) -> bool {
    path.iter().any(|name| name == ".git")
}

/// Whether an entry of the home folder is hidden, and is not one such as `.python-version`.
fn is_private(path: &Path) -> bool {
    let name = paths::name(path);
    name.starts_with('.') && !name.ends_with("-version")
}
