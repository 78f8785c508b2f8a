// Errors, the version and the clock.
// NOLINTBEGIN(readability-identifier-naming): this is C

typedef int32_t retick_status;
enum {
    RETICK_OK = 0,
    RETICK_NONE = 1, ///< There is no such thing, which is no error.
    RETICK_ERROR_MISUSE = -1,
    RETICK_ERROR_CALLBACK = -2, ///< One of the game's callbacks failed.
    RETICK_ERROR_OUT_OF_MEMORY = -3,
    RETICK_ERROR_INVALID_ARGUMENT = -4,
    RETICK_ERROR_NOT_FOUND = -5,
    RETICK_ERROR_IO = -6,
    RETICK_ERROR_FOREIGN = -7,
    RETICK_ERROR_UNSUPPORTED = -8,
    RETICK_ERROR_TRUNCATED = -9,
    RETICK_ERROR_CORRUPT = -10,
    RETICK_ERROR_TOO_LARGE = -11, ///< Also a world, a pool or the lists' room that is full.
    RETICK_ERROR_MISMATCH = -12
};

/// The message of this thread's last error. It is valid until the next.
RETICK_API const char* retick_error(void);
/// For a callback that fails: `return retick_fail("why");`. It may also pass on the status of a call that
/// failed.
RETICK_API retick_status retick_fail(const char* message);
/// 1.2.3 is 10203.
RETICK_API int32_t retick_version(void);
/// In seconds, on a steady clock: the time for retick_session_update.
RETICK_API double retick_now(void);

// NOLINTEND(readability-identifier-naming)
