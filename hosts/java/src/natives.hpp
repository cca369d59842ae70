#pragma once

#include <jni.h>

#include <string_view>

namespace troupe::managed {

// Java holds addresses as longs.

inline jlong address_of(const void* pointer) {
    return reinterpret_cast<jlong>(pointer);
}

template <class T>
T* pointer_at(jlong address) {
    return reinterpret_cast<T*>(address); // NOLINT(performance-no-int-to-ptr)
}

/// Null, with an exception pending, if there is no room.
jbyteArray bytes_for(JNIEnv& java, std::string_view bytes);

/// Binds the methods of troupe.internal.Native, and returns JNI's status.
jint register_natives(JNIEnv& java, jclass type);

} // namespace troupe::managed
