// C++ exceptions for WebAssembly, for which Debian builds libc++abi without them. These are the functions of the
// Itanium C++ ABI that Clang 19 calls with -fwasm-exceptions, so the compiler's version is fixed.
//
// The browser unwinds the stack. At each landing pad the compiled code asks _Unwind_CallPersonality() which of its
// handlers, if any, takes the exception. A handler matches only the exact type that was thrown, or (...): the core
// never catches by a base class.

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <typeinfo>

namespace {

/// This lies right before the object that is thrown.
struct alignas(16) ExceptionHeader {
    const std::type_info* type = nullptr;
    void* (*destroy)(void*) = nullptr;
    ExceptionHeader* outer = nullptr; ///< The exception that was being handled when this one was caught.
    int handlerCount = 0;
    bool isRethrown = false;
    bool isOnHeap = true;

    static ExceptionHeader* of(void* object) { return static_cast<ExceptionHeader*>(object) - 1; }
    void* object() { return this + 1; }
};

ExceptionHeader* beingHandled = nullptr;

/// Room for std::bad_alloc, which is thrown when the heap has none.
struct {
    ExceptionHeader header;
    void* object[4];
} reserve;

/// Reads a function's exception table, which the ABI calls its language-specific data area.
struct TableReader {
    const std::uint8_t* at;

    std::uint8_t byte() { return *at++; }

    /// Reads a number in LEB128, which has seven bits to a byte.
    std::int32_t number(bool isSigned = false) {
        std::uint32_t value = 0;
        int shift = 0;
        std::uint8_t last = 0x80;
        for (; last & 0x80; shift += 7) {
            last = byte();
            value |= std::uint32_t(last & 0x7F) << shift;
        }
        const bool isNegative = isSigned && (last & 0x40) && shift < 32;
        return std::int32_t(isNegative ? value | ~0U << shift : value);
    }
};

/// Returns the selector of the landing pad's first handler that takes the type, or 0 if none does.
std::int32_t findHandler(TableReader table, std::uintptr_t landingPad, const std::type_info& thrown) {
    constexpr std::uint8_t kOmitted = 0xFF;
    table.byte();                 // The encoding of the landing pads' base, which WebAssembly has no use for.
    if (table.byte() == kOmitted) // There is no list of types, so the function only runs destructors.
        return 0;
    const std::int32_t toEndOfTypes = table.number();
    const std::uint8_t* endOfTypes = table.at + toEndOfTypes;
    table.byte(); // The encoding of the call sites.
    const std::int32_t sizeOfCallSites = table.number();
    const std::uint8_t* actions = table.at + sizeOfCallSites;

    // Each call site is a landing pad's number, and one more than the offset of its first action.
    std::int32_t firstAction = 0;
    for (std::uintptr_t pad = 0; pad <= landingPad; ++pad) {
        table.number();
        firstAction = table.number();
    }
    if (firstAction == 0)
        return 0;

    // Each action is a selector, which counts types back from the end, and the distance to the next action.
    for (table.at = actions + firstAction - 1;;) {
        if (const std::int32_t selector = table.number(true); selector > 0) {
            const std::type_info* caught = nullptr;
            std::memcpy(static_cast<void*>(&caught), endOfTypes - sizeof(void*) * selector, sizeof(void*));
            if (!caught || *caught == thrown)
                return selector;
        }
        const std::uint8_t* link = table.at;
        const std::int32_t toNext = table.number(true);
        if (toNext == 0)
            return 0;
        table.at = link + toNext;
    }
}

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {

/// The compiled code fills in the first two, and reads the last.
struct {
    std::uintptr_t landingPad;
    const std::uint8_t* table;
    std::intptr_t selector;
} __wasm_lpad_context;

void* __cxa_allocate_exception(std::size_t size) noexcept {
    auto* header = static_cast<ExceptionHeader*>(std::malloc(sizeof(ExceptionHeader) + size));
    if (!header && (size > sizeof reserve.object || reserve.header.handlerCount > 0))
        std::abort();
    header = header ? header : &reserve.header;
    *header = {.isOnHeap = header != &reserve.header};
    return header->object();
}

void __cxa_free_exception(void* object) noexcept {
    if (ExceptionHeader::of(object)->isOnHeap)
        std::free(ExceptionHeader::of(object));
}

void __cxa_throw(void* object, std::type_info* type, void* (*destroy)(void*)) {
    ExceptionHeader* header = ExceptionHeader::of(object);
    header->type = type;
    header->destroy = destroy;
    __builtin_wasm_throw(0, header);
}

void __cxa_rethrow() {
    beingHandled->isRethrown = true;
    __builtin_wasm_throw(0, beingHandled);
}

void* __cxa_begin_catch(void* thrown) noexcept {
    auto* header = static_cast<ExceptionHeader*>(thrown);
    if (header != beingHandled) {
        header->outer = beingHandled;
        beingHandled = header;
    }
    ++header->handlerCount;
    header->isRethrown = false;
    return header->object();
}

void __cxa_end_catch() {
    ExceptionHeader* header = beingHandled;
    if (--header->handlerCount > 0)
        return;
    beingHandled = header->outer;
    if (header->isRethrown)
        return;
    if (header->destroy)
        header->destroy(header->object());
    __cxa_free_exception(header->object());
}

int _Unwind_CallPersonality(void* thrown) {
    auto& context = __wasm_lpad_context;
    context.selector = findHandler({context.table}, context.landingPad, *static_cast<ExceptionHeader*>(thrown)->type);
    return 0;
}
}
// NOLINTEND(bugprone-reserved-identifier)
