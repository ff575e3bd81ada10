// The C API of dalvik-run. This file is generated from vm/capi/src; docs/guide/embedding.md is its manual.
//
// A function that can fail returns a dalvik_error, or NULL for success, and gives its result through its
// last parameter. The caller owns each error, handle and string that it gets, and frees it with the matching
// _delete function. A function only borrows its arguments, unless it says that it takes one.
//
// Text is UTF-8. Any thread may call, and may share handles, but not a dalvik_config.

#ifndef DALVIK_RUN_H
#define DALVIK_RUN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct dalvik_config dalvik_config;
typedef struct dalvik_vm dalvik_vm;
typedef struct dalvik_loader dalvik_loader;
typedef struct dalvik_class dalvik_class;
typedef struct dalvik_method dalvik_method;
typedef struct dalvik_field dalvik_field;
typedef struct dalvik_object dalvik_object;
typedef struct dalvik_error dalvik_error;

// The type of a value.
typedef uint32_t dalvik_type;
#define DALVIK_TYPE_VOID 0
#define DALVIK_TYPE_BOOLEAN 1
#define DALVIK_TYPE_BYTE 2
#define DALVIK_TYPE_CHAR 3
#define DALVIK_TYPE_SHORT 4
#define DALVIK_TYPE_INT 5
#define DALVIK_TYPE_LONG 6
#define DALVIK_TYPE_FLOAT 7
#define DALVIK_TYPE_DOUBLE 8
#define DALVIK_TYPE_OBJECT 9

// A Java value. Whoever gets one as a result owns its object.
typedef struct dalvik_value {
  dalvik_type kind;
  // From `BOOLEAN` to `LONG`.
  int64_t integer;
  // `FLOAT` and `DOUBLE`.
  double real;
  // `OBJECT`; NULL for null.
  dalvik_object *object;
} dalvik_value;

// A Java method in C. It borrows the method and the arguments, and may call into the VM. It returns NULL
// and sets `result`, which starts as void, or returns an error to throw. The VM takes either, so to
// return an argument's object, clone it.
typedef dalvik_error *(*dalvik_function)(void *data,
                                         const dalvik_method *method,
                                         const struct dalvik_value *arguments,
                                         size_t count,
                                         struct dalvik_value *result);

// Frees the data of a function, when the VM is deleted or the function was refused. It may be NULL.
typedef void (*dalvik_finalizer)(void *data);

// What went wrong. Later releases may add kinds.
typedef uint32_t dalvik_failure;
#define DALVIK_FAILURE_OTHER 0
// Java threw.
#define DALVIK_FAILURE_EXCEPTION 1
// The program called `System.exit`, or the VM was deleted.
#define DALVIK_FAILURE_EXIT 2
#define DALVIK_FAILURE_TIMEOUT 3
#define DALVIK_FAILURE_INTERRUPTED 4
// A file cannot be loaded.
#define DALVIK_FAILURE_INPUT 5
#define DALVIK_FAILURE_NOT_FOUND 6
#define DALVIK_FAILURE_AMBIGUOUS 7
// A value is of the wrong type, is out of bounds, is NULL, or belongs to another VM.
#define DALVIK_FAILURE_MISMATCH 8
// The system refused memory or a thread.
#define DALVIK_FAILURE_SYSTEM 9

// Whether, and when, methods are compiled.
typedef uint32_t dalvik_jit;
#define DALVIK_JIT_ON 0
#define DALVIK_JIT_OFF 1
// For testing: code is compiled at once.
#define DALVIK_JIT_EAGER 2

// Work that calls into a VM. Its error is passed on.
typedef dalvik_error *(*dalvik_work)(void *data);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// A class of the library or the class path, by a name such as `a.b.C`, `int` or `byte[]`.
dalvik_error *dalvik_vm_class(const dalvik_vm *vm, const char * name, dalvik_class **found);

dalvik_error *dalvik_loader_class(const dalvik_loader *loader, const char * name, dalvik_class **found);

dalvik_error *dalvik_class_name(const dalvik_class *holder, char **name);

// A method by its name, or if that is overloaded, as in `scale(int,java.lang.String)`. A constructor is
// named `<init>`.
dalvik_error *dalvik_class_method(const dalvik_class *holder, const char * name, dalvik_method **found);

dalvik_error *dalvik_class_field(const dalvik_class *holder, const char * name, dalvik_field **found);

// A new object, from the one constructor that the arguments fit.
dalvik_error *dalvik_class_new_object(const dalvik_class *of,
                                      const struct dalvik_value *arguments,
                                      size_t count,
                                      dalvik_object **made);

// A new array of zeros or nulls.
dalvik_error *dalvik_class_new_array(const dalvik_class *element, size_t length, dalvik_object **made);

// An object that implements a public interface. Any Java thread may call `function`, with no receiver.
dalvik_error *dalvik_class_implement(const dalvik_class *interface,
                                     dalvik_function function,
                                     void *data,
                                     dalvik_finalizer finalizer,
                                     dalvik_object **made);

dalvik_error *dalvik_method_name(const dalvik_method *method, char **name);

// Calls a method, with its receiver first if it has one. A constructor takes none, and gives its object.
dalvik_error *dalvik_method_call(const dalvik_method *method,
                                 const struct dalvik_value *arguments,
                                 size_t count,
                                 struct dalvik_value *result);

// Makes `function` the code of a method, native or not, even where that has been inlined. Any Java thread
// may call it, with the receiver first if there is one.
dalvik_error *dalvik_method_replace(const dalvik_method *method,
                                    dalvik_function function,
                                    void *data,
                                    dalvik_finalizer finalizer);

// For a static field, `object` is NULL.
dalvik_error *dalvik_field_get(const dalvik_field *field, const dalvik_object *object, struct dalvik_value *value);

dalvik_error *dalvik_field_set(const dalvik_field *field,
                               const dalvik_object *object,
                               const struct dalvik_value *value);

dalvik_failure dalvik_error_kind(const dalvik_error *error);

// The error in words; for an exception, with its stack trace and causes.
char *dalvik_error_text(const dalvik_error *error);

// The status of a `DALVIK_FAILURE_EXIT`; 0 for any other error.
int32_t dalvik_error_exit_status(const dalvik_error *error);

// This and the next two give NULL if the error is no exception, or the exception has no such part.
char *dalvik_error_class_name(const dalvik_error *error);

char *dalvik_error_message(const dalvik_error *error);

dalvik_object *dalvik_error_object(const dalvik_error *error);

// An exception for a host function to throw. The class must have a constructor that takes a message.
dalvik_error *dalvik_error_new_exception(const char * class_name, const char * message);

dalvik_error *dalvik_vm_string(const dalvik_vm *vm, const char * text, dalvik_object **made);

// A new array of a primitive type, with a copy of `elements`.
dalvik_error *dalvik_vm_array(const dalvik_vm *vm,
                              dalvik_type kind,
                              const void *elements,
                              size_t count,
                              dalvik_object **made);

// Another handle to the same object.
dalvik_object *dalvik_object_clone(const dalvik_object *object);

// Java's `==`.
bool dalvik_object_is_same(const dalvik_object *left, const dalvik_object *right);

dalvik_error *dalvik_object_class(const dalvik_object *object, dalvik_class **found);

// The text of a string, or what `toString` gives. A NUL or lone surrogate becomes U+FFFD.
dalvik_error *dalvik_object_text(const dalvik_object *object, char **text);

dalvik_error *dalvik_array_length(const dalvik_object *array, size_t *length);

dalvik_error *dalvik_array_get(const dalvik_object *array, size_t index, struct dalvik_value *value);

dalvik_error *dalvik_array_set(const dalvik_object *array, size_t index, const struct dalvik_value *value);

// Copies elements of a primitive type out of an array.
dalvik_error *dalvik_array_read(const dalvik_object *array,
                                size_t start,
                                dalvik_type kind,
                                void *elements,
                                size_t count);

dalvik_error *dalvik_array_write(const dalvik_object *array,
                                 size_t start,
                                 dalvik_type kind,
                                 const void *elements,
                                 size_t count);

// This and the other `_delete` functions accept NULL.
void dalvik_text_delete(char *text);

void dalvik_config_delete(dalvik_config *handle);

// Stops its threads. Its memory is returned once its handles have been deleted too.
void dalvik_vm_delete(dalvik_vm *handle);

void dalvik_loader_delete(dalvik_loader *handle);

void dalvik_class_delete(dalvik_class *handle);

void dalvik_method_delete(dalvik_method *handle);

void dalvik_field_delete(dalvik_field *handle);

void dalvik_object_delete(dalvik_object *handle);

void dalvik_error_delete(dalvik_error *handle);

dalvik_config *dalvik_config_new(void);

// Adds a DEX, APK, JAR, ZIP or class file, or a folder of class files, to the end of the class path.
dalvik_error *dalvik_config_class_path(dalvik_config *config, const char * path);

// Adds a copy of the contents of such a file. Messages call it `name`.
dalvik_error *dalvik_config_class_bytes(dalvik_config *config, const char * name, const void *bytes, size_t size);

dalvik_error *dalvik_config_max_heap(dalvik_config *config, size_t bytes);

dalvik_error *dalvik_config_stack_size(dalvik_config *config, size_t bytes);

// How many threads that Java has started may be alive at once.
dalvik_error *dalvik_config_max_threads(dalvik_config *config, size_t count);

dalvik_error *dalvik_config_jit(dalvik_config *config, dalvik_jit mode);

dalvik_error *dalvik_config_property(dalvik_config *config, const char * key, const char * value);

dalvik_error *dalvik_config_enable_assertions(dalvik_config *config);

// Denies files, the network, processes, the environment, native libraries and raw memory.
dalvik_error *dalvik_config_sandbox(dalvik_config *config);

// Starts from what earlier VMs with this class path have left in a folder, and adds to that when the VM is deleted.
dalvik_error *dalvik_config_cache_folder(dalvik_config *config, const char * folder);

// Lets a sandboxed program read and change the files in a folder.
dalvik_error *dalvik_config_grant_folder(dalvik_config *config, const char * folder);

// This and the next two give a standard stream a duplicate of a file descriptor.
dalvik_error *dalvik_config_stdin(dalvik_config *config, int32_t descriptor);

dalvik_error *dalvik_config_stdout(dalvik_config *config, int32_t descriptor);

dalvik_error *dalvik_config_stderr(dalvik_config *config, int32_t descriptor);

// Starts a VM. It takes `config`, even if it fails; NULL means the defaults.
dalvik_error *dalvik_vm_new(dalvik_config *config, dalvik_vm **vm);

// Opens a file or folder as a plug-in, in a class loader of its own.
dalvik_error *dalvik_vm_load(const dalvik_vm *vm, const char * path, dalvik_loader **loader);

dalvik_error *dalvik_vm_load_bytes(const dalvik_vm *vm,
                                   const char * name,
                                   const void *bytes,
                                   size_t size,
                                   dalvik_loader **loader);

// Runs `work`, and stops the Java that it calls on this thread once the time has passed. Java cannot catch
// that; its monitors are released, and the VM stays usable.
dalvik_error *dalvik_vm_timeout(const dalvik_vm *vm, uint64_t milliseconds, dalvik_work work, void *data);

// Stops, in the same way, the calls that the host's threads have in progress.
void dalvik_vm_interrupt(const dalvik_vm *vm);

// Runs a program as `java` does, to the end of its shutdown hooks. That is the end of the VM's Java.
// Only the thread that started the VM may call this.
dalvik_error *dalvik_vm_run_main(const dalvik_vm *vm,
                                 const dalvik_class *main_class,
                                 const char *const *arguments,
                                 size_t count,
                                 int32_t *exit_status);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* DALVIK_RUN_H */
