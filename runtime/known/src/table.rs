//! The table. A class that is thrown has a constructor that takes a message.

known_classes! {
    used {
        "dalvik/run": ApplicationLoader, NativeCalls, NativeLibraries, OwnMemory, Sandbox, SystemLoader;
        "dalvik/system": BaseDexClassLoader, PathClassLoader;
        "java/io": File, FileDescriptor, FileInputStream, FileOutputStream, RandomAccessFile, Serializable;
        "java/lang": AbstractStackWalker = "StackStreamFactory$AbstractStackWalker", ArithmeticException,
            AssertionStatusDirectives, Class, ClassCastException, ClassLoader,
            Cloneable, Error, ExceptionInInitializerError, IllegalMonitorStateException,
            InterruptedException, NegativeArraySizeException, NullPointerException, Object,
            ProcessHandleInfo = "ProcessHandleImpl$Info", Shutdown, StackFrameInfo, StackOverflowError,
            StackTraceElement, StackWalker, String, System, Thread, ThreadGroup, Throwable;
        "java/lang/invoke": CallSite, LambdaForm, MemberName, MethodHandle, MethodHandleNatives, MethodType;
        "java/lang/management": ThreadInfo;
        "java/lang/ref": Finalizer, Reference;
        "java/lang/reflect": Constructor, Field, InvocationTargetException, Method, Parameter,
            RecordComponent;
        "java/net": Inet4Address, Inet6Address, Inet6AddressHolder = "Inet6Address$Inet6AddressHolder",
            InetAddress, InetSocketAddress, InterfaceAddress, NetworkInterface, PortUnreachableException;
        "java/nio": Bits, Buffer, ByteBuffer;
        "java/util/concurrent/locks": AbstractOwnableSynchronizer;
        "java/util/zip": Inflater;
        "jdk/internal/misc": Signal;
        "jdk/internal/reflect": ConstantPool;
        "sun/nio/ch": FileChannelImpl, FileKey;
        "sun/nio/fs": UnixException, UnixFileAttributes, UnixFileStoreAttributes;
    }
    thrown {
        "dalvik/run": NativeFault;
        "java/io": FileNotFoundException, IOException, SyncFailedException;
        "java/lang": AbstractMethodError, ArrayIndexOutOfBoundsException, ArrayStoreException,
            ClassCircularityError, ClassFormatError, ClassNotFoundException, CloneNotSupportedException,
            IllegalAccessError, IllegalAccessException, IllegalArgumentException, IllegalStateException,
            IncompatibleClassChangeError, IndexOutOfBoundsException, InstantiationError,
            InstantiationException, InternalError, LinkageError, NoClassDefFoundError, NoSuchFieldError,
            NoSuchMethodError, OutOfMemoryError, RuntimeException, SecurityException,
            StringIndexOutOfBoundsException, UnsatisfiedLinkError,
            UnsupportedClassVersionError, UnsupportedOperationException, VerifyError;
        "java/net": BindException, ConnectException, NoRouteToHostException, ProtocolException,
            SocketException, UnknownHostException;
        "java/util/zip": DataFormatException;
        "sun/net": ConnectionResetException;
    }
}

known_members! {
    abstract_ownable_synchronizer: AbstractOwnableSynchronizer {
        fields {
            EXCLUSIVE_OWNER_THREAD = "exclusiveOwnerThread" "Ljava/lang/Thread;";
        }
    }
    application_loader: ApplicationLoader {
        methods {
            GET = "get" "()Ljava/lang/ClassLoader;";
        }
    }
    assertion_status_directives: AssertionStatusDirectives {
        fields {
            CLASSES = "classes" "[Ljava/lang/String;";
            CLASS_ENABLED = "classEnabled" "[Z";
            PACKAGES = "packages" "[Ljava/lang/String;";
            PACKAGE_ENABLED = "packageEnabled" "[Z";
            DEFLT = "deflt" "Z";
        }
        methods {
            NEW = "<init>" "()V";
        }
    }
    base_dex_class_loader: BaseDexClassLoader {
        methods {
            NEW = "<init>" "(Ljava/lang/ClassLoader;)V";
        }
    }
    bits: Bits {
        methods {
            UNRESERVE_MEMORY = "unreserveMemory" "(JJ)V";
            RESERVE_MEMORY = "reserveMemory" "(JJ)V";
        }
    }
    buffer: Buffer {
        fields {
            ADDRESS = "address" "J";
            CAPACITY = "capacity" "I";
        }
        methods {
            IS_DIRECT = "isDirect" "()Z";
        }
    }
    byte_buffer: ByteBuffer {
        methods {
            WRAP = "wrap" "([B)Ljava/nio/ByteBuffer;";
        }
    }
    call_site: CallSite {
        fields {
            TARGET = "target" "Ljava/lang/invoke/MethodHandle;";
        }
    }
    class: Class {
        fields {
            COMPONENT_TYPE = "componentType" "Ljava/lang/Class;";
            CLASS_LOADER = "classLoader" "Ljava/lang/ClassLoader;";
            ANCHOR = "anchor" "Ljava/lang/Object;";
            ARRAY_CLASS = "arrayClass" "Ljava/lang/Class;";
            NAME = "name" "Ljava/lang/String;";
            DOMAIN = "domain" "Ljava/security/ProtectionDomain;";
            CLASS_DATA = "classData" "Ljava/lang/Object;";
        }
        methods {
            GET_CLASS_LOADER0 = "getClassLoader0" "()Ljava/lang/ClassLoader;";
        }
    }
    class_loader: ClassLoader {
        fields {
            PARENT = "parent" "Ljava/lang/ClassLoader;";
            NAME = "name" "Ljava/lang/String;";
            SCL = "scl" "Ljava/lang/ClassLoader;";
        }
        methods {
            LOAD_FOR_VM = "loadForVm" "(Ljava/lang/ClassLoader;Ljava/lang/String;)Ljava/lang/Class;";
        }
    }
    constant_pool: ConstantPool {
        fields {
            CONSTANT_POOL_OOP = "constantPoolOop" "Ljava/lang/Object;";
        }
        methods {
            NEW = "<init>" "()V";
        }
    }
    exception_in_initializer_error: ExceptionInInitializerError {
        methods {
            NEW = "<init>" "(Ljava/lang/Throwable;)V";
        }
    }
    executable: Method, Constructor {
        fields {
            PARAMETER_TYPES = "parameterTypes" "[Ljava/lang/Class;";
            SLOT = "slot" "I";
            CLAZZ = "clazz" "Ljava/lang/Class;";
            EXCEPTION_TYPES = "exceptionTypes" "[Ljava/lang/Class;";
            SIGNATURE = "signature" "Ljava/lang/String;";
            ANNOTATIONS = "annotations" "[B";
            PARAMETER_ANNOTATIONS = "parameterAnnotations" "[B";
            MODIFIERS = "modifiers" "I";
        }
    }
    field: Field {
        fields {
            CLAZZ = "clazz" "Ljava/lang/Class;";
            SLOT = "slot" "I";
            NAME = "name" "Ljava/lang/String;";
            TYPE = "type" "Ljava/lang/Class;";
            SIGNATURE = "signature" "Ljava/lang/String;";
            ANNOTATIONS = "annotations" "[B";
            MODIFIERS = "modifiers" "I";
            TRUSTED_FINAL = "trustedFinal" "Z";
        }
    }
    file: File {
        fields {
            PATH = "path" "Ljava/lang/String;";
        }
    }
    file_descriptor: FileDescriptor {
        fields {
            FD = "fd" "I";
            APPEND = "append" "Z";
        }
    }
    file_holder: FileInputStream, FileOutputStream, RandomAccessFile, FileChannelImpl {
        fields {
            FD = "fd" "Ljava/io/FileDescriptor;";
        }
    }
    file_key: FileKey {
        fields {
            ST_DEV = "st_dev" "J";
            ST_INO = "st_ino" "J";
        }
    }
    finalizer: Finalizer {
        methods {
            REGISTER = "register" "(Ljava/lang/Object;)V";
        }
    }
    inet4_address: Inet4Address {
        methods {
            NEW = "<init>" "(Ljava/lang/String;[B)V";
        }
    }
    inet6_address: Inet6Address {
        fields {
            HOLDER6 = "holder6" "Ljava/net/Inet6Address$Inet6AddressHolder;";
        }
        methods {
            NEW = "<init>" "(Ljava/lang/String;[B)V";
            NEW_SCOPED = "<init>" "(Ljava/lang/String;[BI)V";
            GET_SCOPE_ID = "getScopeId" "()I";
        }
    }
    inet6_address_holder: Inet6AddressHolder {
        fields {
            SCOPE_IFNAME = "scope_ifname" "Ljava/net/NetworkInterface;";
            SCOPE_IFNAME_SET = "scope_ifname_set" "Z";
        }
    }
    inet_address: InetAddress {
        methods {
            GET_ADDRESS = "getAddress" "()[B";
        }
    }
    inet_socket_address: InetSocketAddress {
        methods {
            NEW = "<init>" "(Ljava/net/InetAddress;I)V";
        }
    }
    inflater: Inflater {
        fields {
            INPUT_CONSUMED = "inputConsumed" "I";
            OUTPUT_CONSUMED = "outputConsumed" "I";
        }
    }
    interface_address: InterfaceAddress {
        fields {
            ADDRESS = "address" "Ljava/net/InetAddress;";
            BROADCAST = "broadcast" "Ljava/net/Inet4Address;";
            MASK_LENGTH = "maskLength" "S";
        }
        methods {
            NEW = "<init>" "()V";
        }
    }
    invocation_target_exception: InvocationTargetException {
        methods {
            NEW = "<init>" "(Ljava/lang/Throwable;)V";
        }
    }
    lambda_form: LambdaForm {
        fields {
            VMENTRY = "vmentry" "Ljava/lang/invoke/MemberName;";
        }
    }
    member_name: MemberName {
        fields {
            TYPE = "type" "Ljava/lang/Object;";
            CLAZZ = "clazz" "Ljava/lang/Class;";
            NAME = "name" "Ljava/lang/String;";
            FLAGS = "flags" "I";
        }
    }
    method: Method {
        fields {
            NAME = "name" "Ljava/lang/String;";
            RETURN_TYPE = "returnType" "Ljava/lang/Class;";
            ANNOTATION_DEFAULT = "annotationDefault" "[B";
        }
    }
    method_handle: MethodHandle {
        fields {
            FORM = "form" "Ljava/lang/invoke/LambdaForm;";
        }
    }
    method_handle_natives: MethodHandleNatives {
        methods {
            LINK_METHOD = "linkMethod"
                "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/invoke/MemberName;";
            LINK_CALL_SITE = "linkCallSite"
                "(Ljava/lang/Object;ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/invoke/MemberName;";
            FIND_METHOD_HANDLE_TYPE = "findMethodHandleType"
                "(Ljava/lang/Class;[Ljava/lang/Class;)Ljava/lang/invoke/MethodType;";
            LINK_METHOD_HANDLE_CONSTANT = "linkMethodHandleConstant"
                "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;)Ljava/lang/invoke/MethodHandle;";
        }
    }
    method_type: MethodType {
        fields {
            PTYPES = "ptypes" "[Ljava/lang/Class;";
            RTYPE = "rtype" "Ljava/lang/Class;";
        }
    }
    native_calls: NativeCalls {
        methods {
            DESCRIBE = "describe" "(Ljava/lang/Throwable;)V";
            LOG = "log" "(ILjava/lang/String;Ljava/lang/String;)V";
            NAME_THREAD = "nameThread" "(Ljava/lang/String;)V";
            PACKAGE_NAME = "packageName" "()Ljava/lang/String;";
            START_THREAD = "startThread" "(J)V";
            WRAP = "wrap" "(JI)Ljava/nio/ByteBuffer;";
            WRITE = "write" "(Z[B)V";
            ZONE_AT = "zoneAt" "(J)Ljava/lang/String;";
        }
    }
    native_libraries: NativeLibraries {
        methods {
            LOCATE = "locate" "(Ljava/lang/ClassLoader;Ljava/lang/String;)Ljava/lang/String;";
        }
    }
    network_interface: NetworkInterface {
        fields {
            NAME = "name" "Ljava/lang/String;";
            DISPLAY_NAME = "displayName" "Ljava/lang/String;";
            ADDRS = "addrs" "[Ljava/net/InetAddress;";
            BINDINGS = "bindings" "[Ljava/net/InterfaceAddress;";
            CHILDS = "childs" "[Ljava/net/NetworkInterface;";
            INDEX = "index" "I";
        }
        methods {
            NEW = "<init>" "()V";
        }
    }
    null_pointer_exception: NullPointerException {
        fields {
            EXTENDED_MESSAGE_STATE = "extendedMessageState" "I";
        }
    }
    object: Object {
        methods {
            TO_STRING = "toString" "()Ljava/lang/String;";
        }
    }
    own_memory: OwnMemory {
        methods {
            ALLOCATE = "allocate" "(Ljava/lang/Class;)Ljava/lang/Object;";
        }
    }
    parameter: Parameter {
        fields {
            NAME = "name" "Ljava/lang/String;";
            EXECUTABLE = "executable" "Ljava/lang/reflect/Executable;";
            MODIFIERS = "modifiers" "I";
            INDEX = "index" "I";
        }
    }
    port_unreachable_exception: PortUnreachableException {
        methods {
            NEW = "<init>" "()V";
        }
    }
    process_handle_info: ProcessHandleInfo {
        fields {
            START_TIME = "startTime" "J";
            TOTAL_TIME = "totalTime" "J";
            ARGUMENTS = "arguments" "[Ljava/lang/String;";
            COMMAND = "command" "Ljava/lang/String;";
            COMMAND_LINE = "commandLine" "Ljava/lang/String;";
            USER = "user" "Ljava/lang/String;";
        }
    }
    record_component: RecordComponent {
        fields {
            CLAZZ = "clazz" "Ljava/lang/Class;";
            NAME = "name" "Ljava/lang/String;";
            TYPE = "type" "Ljava/lang/Class;";
            ACCESSOR = "accessor" "Ljava/lang/reflect/Method;";
            SIGNATURE = "signature" "Ljava/lang/String;";
            ANNOTATIONS = "annotations" "[B";
            TYPE_ANNOTATIONS = "typeAnnotations" "[B";
        }
    }
    reference: Reference {
        fields {
            REFERENT = "referent" "Ljava/lang/Object;";
        }
        methods {
            HANDLE_REFERENCES = "handleReferences" "()V";
        }
    }
    sandbox: Sandbox {
        methods {
            OPENS = "opens" "(Ljava/lang/reflect/Member;)Z";
        }
    }
    shutdown: Shutdown {
        methods {
            SHUTDOWN = "shutdown" "()V";
        }
    }
    signal: Signal {
        methods {
            DISPATCH = "dispatch" "(I)V";
        }
    }
    stack_frame_info: StackFrameInfo {
        fields {
            METHOD = "method" "I";
            BCI = "bci" "I";
        }
    }
    stack_trace_element: StackTraceElement {
        fields {
            DECLARING_CLASS = "declaringClass" "Ljava/lang/String;";
            METHOD_NAME = "methodName" "Ljava/lang/String;";
            FILE_NAME = "fileName" "Ljava/lang/String;";
            CLASS_LOADER_NAME = "classLoaderName" "Ljava/lang/String;";
            LINE_NUMBER = "lineNumber" "I";
            FORMAT = "format" "B";
        }
        methods {
            NEW = "<init>" "()V";
        }
    }
    string: String {
        fields {
            VALUE = "value" "[B";
            CODER = "coder" "B";
        }
    }
    system: System {
        fields {
            IN = "in" "Ljava/io/InputStream;";
            OUT = "out" "Ljava/io/PrintStream;";
            ERR = "err" "Ljava/io/PrintStream;";
        }
        methods {
            BOOT = "boot" "(Ljava/lang/String;Z)V";
            GET_PROPERTY = "getProperty" "(Ljava/lang/String;)Ljava/lang/String;";
        }
    }
    system_loader: SystemLoader {
        methods {
            INSTALL = "install" "(Ljava/lang/String;)Ljava/lang/ClassLoader;";
        }
    }
    thread: Thread {
        fields {
            THREAD_STATUS = "threadStatus" "I";
            PARK_BLOCKER = "parkBlocker" "Ljava/lang/Object;";
            NAME = "name" "Ljava/lang/String;";
            DAEMON = "daemon" "Z";
            EETOP = "eetop" "J";
            INTERRUPTED = "interrupted" "Z";
            CONTEXT_CLASS_LOADER = "contextClassLoader" "Ljava/lang/ClassLoader;";
            PRIORITY = "priority" "I";
            STACK_SIZE = "stackSize" "J";
        }
        methods {
            DISPATCH_UNCAUGHT_EXCEPTION = "dispatchUncaughtException" "(Ljava/lang/Throwable;)V";
            EXIT = "exit" "()V";
            GET_STACK_TRACE = "getStackTrace" "()[Ljava/lang/StackTraceElement;";
            NEW = "<init>" "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V";
            RUN = "run" "()V";
        }
    }
    thread_group: ThreadGroup {
        methods {
            NEW_CHILD = "<init>" "(Ljava/lang/Void;Ljava/lang/ThreadGroup;Ljava/lang/String;)V";
            NEW = "<init>" "()V";
            ADD = "add" "(Ljava/lang/Thread;)V";
        }
    }
    thread_info: ThreadInfo {
        methods {
            NEW = "<init>" "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;[Ljava/lang/Object;[I[Ljava/lang/Object;)V";
        }
    }
    throwable: Throwable {
        fields {
            DETAIL_MESSAGE = "detailMessage" "Ljava/lang/String;";
            CAUSE = "cause" "Ljava/lang/Throwable;";
            BACKTRACE = "backtrace" "Ljava/lang/Object;";
            DEPTH = "depth" "I";
            STACK_TRACE = "stackTrace" "[Ljava/lang/StackTraceElement;";
            SUPPRESSED_EXCEPTIONS = "suppressedExceptions" "Ljava/util/List;";
            UNASSIGNED_STACK = "UNASSIGNED_STACK" "[Ljava/lang/StackTraceElement;";
            SUPPRESSED_SENTINEL = "SUPPRESSED_SENTINEL" "Ljava/util/List;";
        }
        methods {
            GET_CAUSE = "getCause" "()Ljava/lang/Throwable;";
            GET_MESSAGE = "getMessage" "()Ljava/lang/String;";
        }
    }
    unix_exception: UnixException {
        methods {
            NEW = "<init>" "(I)V";
        }
    }
    unix_file_attributes: UnixFileAttributes {
        fields {
            ST_MODE = "st_mode" "I";
            ST_NLINK = "st_nlink" "I";
            ST_UID = "st_uid" "I";
            ST_GID = "st_gid" "I";
            ST_INO = "st_ino" "J";
            ST_DEV = "st_dev" "J";
            ST_RDEV = "st_rdev" "J";
            ST_SIZE = "st_size" "J";
            ST_ATIME_SEC = "st_atime_sec" "J";
            ST_ATIME_NSEC = "st_atime_nsec" "J";
            ST_MTIME_SEC = "st_mtime_sec" "J";
            ST_MTIME_NSEC = "st_mtime_nsec" "J";
            ST_CTIME_SEC = "st_ctime_sec" "J";
            ST_CTIME_NSEC = "st_ctime_nsec" "J";
        }
    }
    unix_file_store_attributes: UnixFileStoreAttributes {
        fields {
            F_FRSIZE = "f_frsize" "J";
            F_BLOCKS = "f_blocks" "J";
            F_BFREE = "f_bfree" "J";
            F_BAVAIL = "f_bavail" "J";
        }
    }
}
