#include "io/atomic_file.hpp"

namespace retick::detail {

namespace fs = std::filesystem;

namespace {

/// The absolute path of the file that `path` leads to, which need not exist. Being absolute, it outlasts a
/// change of the working directory.
Result<fs::path> resolve_target(const fs::path& path) {
    constexpr int max_links = 40;
    std::error_code failure;
    std::error_code ignored;
    fs::path target = fs::absolute(path, failure);
    for (int links = 0; !failure && fs::is_symlink(target, ignored); ++links) {
        if (links == max_links) {
            return system_error("open", std::make_error_code(std::errc::too_many_symbolic_link_levels));
        }
        target = target.parent_path() / fs::read_symlink(target, failure);
    }
    return failure ? Result<fs::path>{system_error("open", failure)} : target;
}

/// Whether a unit of UTF-8 or UTF-16 continues the character before it.
bool is_continuation(fs::path::value_type unit) {
    const auto bits = static_cast<std::make_unsigned_t<fs::path::value_type>>(unit);
    return sizeof unit == 1 ? (bits & 0xC0U) == 0x80U : (bits & 0xFC00U) == 0xDC00U;
}

/// `NAME.partial`, `NAME.partial2` and so on, with NAME shortened by whole characters if that is too long.
fs::path partial_name(const fs::path& target, int attempt) {
    const std::string suffix = attempt == 1 ? ".partial" : ".partial" + std::to_string(attempt);
    const std::size_t longest = max_name_length(target.parent_path());
    fs::path::string_type name = target.filename().native();
    if (name.size() + suffix.size() > longest && longest > suffix.size()) {
        std::size_t kept = longest - suffix.size();
        while (kept > 0 && is_continuation(name[kept])) {
            --kept;
        }
        name.resize(kept);
    }
    return (target.parent_path() / name).concat(suffix);
}

} // namespace

Result<AtomicFile> AtomicFile::open(const fs::path& working, const fs::path& target, OsFile::Mode mode) {
    auto file = OsFile::open(working, mode);
    if (!file) {
        return file.error();
    }
    return AtomicFile{std::move(*file), working, target, mode == OsFile::Mode::create};
}

Result<AtomicFile> AtomicFile::create(const fs::path& path, Visible visible) {
    std::error_code failure;
    const fs::file_status earlier = fs::status(path, failure);
    // This also refuses a link that the system would not follow.
    if (!fs::status_known(earlier) || path.empty()) {
        return system_error("create", failure);
    }
    const bool exists = fs::exists(earlier);
    if (exists && !fs::is_regular_file(earlier)) {
        return open(path, path, OsFile::Mode::write); // a device or a pipe must not be renamed over
    }
    const auto target = resolve_target(path);
    if (const auto writable = target ? check_writable(path) : target.error(); !writable) {
        return writable.error();
    }
    if (visible == Visible::immediately && !exists) {
        return open(*target, *target, OsFile::Mode::create);
    }
    if (visible == Visible::immediately && fs::file_size(path, failure) == 0) {
        return open(path, path, OsFile::Mode::write);
    }
    auto file = create_partial(*target);
    if (file && exists) {
        fs::permissions(file->working_, earlier.permissions(), failure);
    }
    return file;
}

Result<AtomicFile> AtomicFile::create_partial(const fs::path& target) {
    // A name that is taken belongs to another writer, or to one that crashed and whose work may be wanted.
    for (int attempt = 1;; ++attempt) {
        const fs::path working = partial_name(target, attempt);
        if (working == target) {
            continue; // a long name that itself ends in ".partial"
        }
        auto file = open(working, target, OsFile::Mode::create);
        // Another writer may have just freed the name again, so the first few failures are always retried.
        if (std::error_code ignored;
            file || (attempt >= 8 && !fs::exists(fs::symlink_status(working, ignored)))) {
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
        // The earlier file may have been made read-only during a long recording.
        const Result<> writable = check_writable(target_);
        if (auto renamed = writable ? rename_over(working_, target_) : writable; !renamed) {
            return renamed;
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
