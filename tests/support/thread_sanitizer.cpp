// QProcess starts a child with a clone() that shares the parent's memory until exec. The thread sanitizer takes every
// clone() for a fork, and the child then destroys the parent's bookkeeping. So here the child gets a copy.

#ifdef __has_feature
#if __has_feature(thread_sanitizer)

#include <cstdarg>
#include <sched.h>

extern "C" int __interceptor_clone(int (*child)(void*), void* stack, int flags, void* argument, int* parentId,
                                   void* threadStorage, int* childId);

extern "C" int clone(int (*child)(void*), void* stack, int flags, void* argument, ...) noexcept {
    va_list rest;
    va_start(rest, argument);
    int* processDescriptor = va_arg(rest, int*);
    va_end(rest);
    return __interceptor_clone(child, stack, flags & ~CLONE_VM, argument, processDescriptor, nullptr, nullptr);
}

#endif
#endif
