// Types and filters. Both last as long as the library, and equal descriptions give the same pointer.
// NOLINTBEGIN(readability-identifier-naming): this is C

typedef struct retick_type retick_type;
typedef struct retick_filter retick_filter;

typedef struct retick_entity {
    uint32_t index, generation;
} retick_entity; ///< Zeros are the null handle.
/// Only `size` may be read. Assigning one, or a struct that holds one, fails the step or the next snapshot.
typedef struct retick_list {
    uint32_t size, block[2];
} retick_list;
typedef struct retick_bytes {
    const void* data;
    size_t size;
} retick_bytes;

/// From a signature such as "Health{points:i32,trail:list<fixed>}". The fields lie as they do in a C struct,
/// whose sizeof is `size`. A struct with no fields is a tag, and has a size of 0 or 1. With a `size` of
/// RETICK_ANY_SIZE, that is not checked.
RETICK_API retick_status retick_type_describe(const char* signature, size_t size, const retick_type** type);
#define RETICK_ANY_SIZE SIZE_MAX
/// Spelled out in full. It lasts as long as the type.
RETICK_API retick_status retick_type_signature(const retick_type* type, const char** signature);
/// Writes the type's default value. The library's components, such as a collider, must start from theirs.
RETICK_API retick_status retick_type_default(const retick_type* type, void* value, size_t size);

/// The type "retick::Button", for an input. In a step, its state has these bits.
typedef struct retick_button {
    uint8_t state;
} retick_button;
enum { RETICK_BUTTON_DOWN = 1, RETICK_BUTTON_PRESSED = 2 };
/// Call it in each frame, on a button that is kept. It remembers a press, however short, for the next input.
RETICK_API retick_status retick_button_set(retick_button* button, bool is_down);

typedef int32_t retick_use;
enum { RETICK_READ = 0, RETICK_WRITE = 1, RETICK_WITH = 2, RETICK_WITHOUT = 3 };
enum { RETICK_MAX_LOOP_VALUES = 16 };
typedef struct retick_term {
    const retick_type* type;
    retick_use use;
} retick_term;

/// A loop is handed the terms that are read or written, in their order. A group keeps those pools in one
/// order.
RETICK_API retick_status retick_filter_describe(const retick_term* terms, size_t count, bool is_group,
                                                const retick_filter** filter);

// NOLINTEND(readability-identifier-naming)
