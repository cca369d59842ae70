// The methods of troupe.internal.Native, which describes them.

#include "natives.hpp"

#include <troupe/script/abi.h>

#include <array>

namespace troupe::managed {

namespace {

const TroupeRuntime& runtime_at(jlong address) {
    return *pointer_at<TroupeRuntime>(address);
}

jboolean call_service(JNIEnv*, jclass, jlong address, jint number, jlong arguments, jint count,
                      jlong results) {
    const TroupeRuntime& runtime = runtime_at(address);
    const TroupeService* service = runtime.services[number];
    return static_cast<jboolean>(
        service->call(runtime.context, service, pointer_at<TroupeValue>(arguments),
                      static_cast<std::size_t>(count), pointer_at<TroupeValue>(results)));
}

jboolean apply_schema(JNIEnv*, jclass, jlong address, jlong schema, jlong properties) {
    const TroupeRuntime& runtime = runtime_at(address);
    return static_cast<jboolean>(runtime.apply_schema(
        runtime.context, pointer_at<TroupeValue>(schema), pointer_at<TroupeValue>(properties)));
}

jbyteArray last_error(JNIEnv* java, jclass, jlong address) {
    const TroupeRuntime& runtime = runtime_at(address);
    return bytes_for(*java, runtime.error(runtime.context));
}

void print_text(JNIEnv*, jclass, jlong address, jlong text, jint size) {
    const TroupeRuntime& runtime = runtime_at(address);
    runtime.print(runtime.context, pointer_at<char>(text), static_cast<std::size_t>(size));
}

jboolean cancel_subscription(JNIEnv*, jclass, jlong address, jlong subscription) {
    const TroupeRuntime& runtime = runtime_at(address);
    return static_cast<jboolean>(runtime.cancel(runtime.context, subscription));
}

jlong random_bits(JNIEnv*, jclass, jlong address) {
    const TroupeRuntime& runtime = runtime_at(address);
    return static_cast<jlong>(runtime.random(runtime.context));
}

jint host_number(JNIEnv*, jclass, jlong address) {
    return static_cast<jint>(runtime_at(address).host_number);
}

jlong buffer_address(JNIEnv* java, jclass, jobject buffer) {
    return address_of(java->GetDirectBufferAddress(buffer));
}

void read_bytes(JNIEnv* java, jclass, jlong address, jbyteArray into, jint count) {
    java->SetByteArrayRegion(into, 0, count, pointer_at<jbyte>(address));
}

void read_words(JNIEnv* java, jclass, jlong address, jlongArray into, jint count) {
    java->SetLongArrayRegion(into, 0, count, pointer_at<jlong>(address));
}

jlong hold_object(JNIEnv* java, jclass, jobject object) {
    return address_of(java->NewGlobalRef(object));
}

jobject held_object(JNIEnv* java, jclass, jlong handle) {
    return java->NewLocalRef(pointer_at<_jobject>(handle));
}

void drop_object(JNIEnv* java, jclass, jlong handle) {
    java->DeleteGlobalRef(pointer_at<_jobject>(handle));
}

template <class Function>
JNINativeMethod native(const char* name, const char* signature, Function* function) {
    return {const_cast<char*>(name), const_cast<char*>(signature),
            reinterpret_cast<void*>(function)};
}

} // namespace

jbyteArray bytes_for(JNIEnv& java, std::string_view bytes) {
    const auto size = static_cast<jsize>(bytes.size());
    jbyteArray array = java.NewByteArray(size);
    if (array != nullptr) {
        java.SetByteArrayRegion(array, 0, size, reinterpret_cast<const jbyte*>(bytes.data()));
    }
    return array;
}

jint register_natives(JNIEnv& java, jclass type) {
    const std::array methods{
        native("call", "(JIJIJ)Z", call_service),
        native("applySchema", "(JJJ)Z", apply_schema),
        native("error", "(J)[B", last_error),
        native("print", "(JJI)V", print_text),
        native("cancel", "(JJ)Z", cancel_subscription),
        native("random", "(J)J", random_bits),
        native("hostNumber", "(J)I", host_number),
        native("addressOf", "(Ljava/nio/ByteBuffer;)J", buffer_address),
        native("readBytes", "(J[BI)V", read_bytes),
        native("readWords", "(J[JI)V", read_words),
        native("hold", "(Ljava/lang/Object;)J", hold_object),
        native("held", "(J)Ljava/lang/Object;", held_object),
        native("drop", "(J)V", drop_object),
    };
    return java.RegisterNatives(type, methods.data(), static_cast<jint>(methods.size()));
}

} // namespace troupe::managed
