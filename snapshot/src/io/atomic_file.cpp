#include "io/atomic_file.hpp"

namespace retick::detail {

namespace fs = std::filesystem;

Result<AtomicFile> AtomicFile::open(const fs::path& working, const fs::path& target, OsFile::Mode mode) {
    auto file = OsFile::open(working, mode);
    if (!file) {
        return file.error();
    }
    return AtomicFile{std::move(*file), working, target, mode == OsFile::Mode::create};
}

Result<AtomicFile> AtomicFile::create(const fs::path& path, Visible visible) {
    std::error_code ignored;
    const fs::file_status earlier = fs::status(path, ignored);
    const bool exists = fs::exists(earlier);
    // A device or a pipe must not be renamed over.
    const bool is_special = exists && !fs::is_regular_file(earlier);
    if (is_special || (visible == Visible::immediately && (!exists || fs::file_size(path, ignored) == 0))) {
        return open(path, path, exists ? OsFile::Mode::write : OsFile::Mode::create);
    }

    const fs::path target = exists && fs::is_symlink(path, ignored) ? fs::canonical(path, ignored) : path;
    // A name that is taken belongs to another writer, or to one that crashed and whose work may be wanted.
    for (int attempt = 1;; ++attempt) {
        fs::path working = target;
        working += attempt == 1 ? ".partial" : ".partial" + std::to_string(attempt);
        auto file = open(working, target, OsFile::Mode::create);
        if (file && exists) {
            fs::permissions(working, earlier.permissions(), ignored);
        }
        // Another writer may have just taken the name away again, so the first few tries go on regardless.
        if (file || (attempt >= 8 && !fs::exists(fs::symlink_status(working, ignored)))) {
            return file;
        }
    }
}

Result<> AtomicFile::commit() {
    if (auto synced = file_.sync(); !synced) {
        return synced;
    }
    file_.close();
    if (working_ != target_) {
        std::error_code failure;
        fs::rename(working_, target_, failure);
        if (failure) {
            return system_error("replace", failure);
        }
    }
    sync_folder(target_.parent_path());
    return {};
}

void AtomicFile::discard() {
    file_.close();
    if (is_new_) {
        std::error_code ignored;
        fs::remove(working_, ignored);
    }
}

} // namespace retick::detail
