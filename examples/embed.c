/* Calls Java from C, and C from Java. docs/guide/embedding.md says how to build it. */

#include <stdio.h>
#include <stdlib.h>

#include "dalvik_run.h"

static dalvik_vm *vm;

static void check(dalvik_error *error) {
    if (error != NULL) {
        fprintf(stderr, "%s\n", dalvik_error_text(error));
        exit(1);
    }
}

static dalvik_value integer(dalvik_type kind, int64_t value) {
    return (dalvik_value){.kind = kind, .integer = value};
}

static dalvik_value object(dalvik_object *value) {
    return (dalvik_value){.kind = DALVIK_TYPE_OBJECT, .object = value};
}

static void print_and_delete(char *text, const char *end) {
    printf("%s%s", text, end);
    dalvik_text_delete(text);
}

static dalvik_error *call(const char *class_name, const char *method_name, const dalvik_value *arguments,
                          size_t count, dalvik_value *result) {
    dalvik_class *holder;
    dalvik_method *method;
    check(dalvik_vm_class(vm, class_name, &holder));
    check(dalvik_class_method(holder, method_name, &method));
    dalvik_error *error = dalvik_method_call(method, arguments, count, result);
    dalvik_method_delete(method);
    dalvik_class_delete(holder);
    return error;
}

/* IntUnaryOperator.applyAsInt, for Arrays.setAll: the square of one more than the index. */
static dalvik_error *square(void *limit, const dalvik_method *method, const dalvik_value *arguments, size_t count,
                            dalvik_value *result) {
    (void)method, (void)count;
    int64_t number = arguments[0].integer + 1;
    if (number > *(int *)limit) {
        return dalvik_error_new_exception("java.lang.ArithmeticException", "too large to square");
    }
    *result = integer(DALVIK_TYPE_INT, number * number);
    return NULL;
}

static void free_limit(void *limit) {
    (void)limit;
    puts("freed");
}

static dalvik_error *sleep_a_minute(void *data) {
    (void)data;
    dalvik_value milliseconds = integer(DALVIK_TYPE_LONG, 60000), nothing;
    return call("java.lang.Thread", "sleep(long)", &milliseconds, 1, &nothing);
}

int main(void) {
    dalvik_config *config = dalvik_config_new();
    check(dalvik_config_max_heap(config, 64 << 20)); /* Add dalvik_config_class_path for code of your own. */
    check(dalvik_vm_new(config, &vm));

    dalvik_value result, number_and_radix[] = {integer(DALVIK_TYPE_LONG, 48879), integer(DALVIK_TYPE_INT, 16)};
    char *text;
    check(call("java.lang.Long", "toString(long,int)", number_and_radix, 2, &result));
    check(dalvik_object_text(result.object, &text));
    print_and_delete(text, "\n");
    dalvik_object_delete(result.object);

    /* A C function implements an interface. */
    static int limit = 4;
    int32_t numbers[4] = {0};
    dalvik_class *class;
    dalvik_object *squarer, *array;
    check(dalvik_vm_class(vm, "java.util.function.IntUnaryOperator", &class));
    check(dalvik_class_implement(class, square, &limit, free_limit, &squarer));
    dalvik_class_delete(class);
    check(dalvik_vm_array(vm, DALVIK_TYPE_INT, numbers, 4, &array));
    const char *set_all = "setAll(int[],java.util.function.IntUnaryOperator)";
    dalvik_value array_and_squarer[] = {object(array), object(squarer)};
    check(call("java.util.Arrays", set_all, array_and_squarer, 2, &result));
    check(dalvik_array_read(array, 0, DALVIK_TYPE_INT, numbers, 4));
    printf("squares: %d %d %d %d\n", numbers[0], numbers[1], numbers[2], numbers[3]);

    /* What it throws passes through Java, and comes back as an error. */
    limit = 2;
    dalvik_error *error = call("java.util.Arrays", set_all, array_and_squarer, 2, &result);
    print_and_delete(dalvik_error_class_name(error), ": ");
    print_and_delete(dalvik_error_message(error), "\n");
    dalvik_error_delete(error);
    dalvik_object_delete(array);
    dalvik_object_delete(squarer);

    error = dalvik_vm_timeout(vm, 50, sleep_a_minute, NULL);
    print_and_delete(dalvik_error_text(error), "\n");
    dalvik_error_delete(error);

    dalvik_field *field;
    check(dalvik_vm_class(vm, "java.lang.Integer", &class));
    check(dalvik_class_field(class, "MAX_VALUE", &field));
    check(dalvik_field_get(field, NULL, &result));
    printf("%ld\n", (long)result.integer);
    dalvik_field_delete(field);
    dalvik_class_delete(class);

    dalvik_vm_delete(vm);
    return 0;
}
