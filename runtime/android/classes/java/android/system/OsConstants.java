package android.system;

import dalvik.run.framework.ConstantNames;

/** The values of Linux on arm64, and bionic's for {@code sysconf}. */
public final class OsConstants {
    public static final int AF_INET = 2;
    public static final int AF_INET6 = 10;
    public static final int AF_NETLINK = 16;
    public static final int AF_PACKET = 17;
    public static final int AF_UNIX = 1;
    public static final int AF_VSOCK = 40;
    public static final int AF_UNSPEC = 0;
    public static final int E2BIG = 7;
    public static final int EACCES = 13;
    public static final int EADDRINUSE = 98;
    public static final int EADDRNOTAVAIL = 99;
    public static final int EAFNOSUPPORT = 97;
    public static final int EAGAIN = 11;
    public static final int EALREADY = 114;
    public static final int EBADF = 9;
    public static final int EBADMSG = 74;
    public static final int EBUSY = 16;
    public static final int ECANCELED = 125;
    public static final int ECHILD = 10;
    public static final int ECONNABORTED = 103;
    public static final int ECONNREFUSED = 111;
    public static final int ECONNRESET = 104;
    public static final int EDEADLK = 35;
    public static final int EDESTADDRREQ = 89;
    public static final int EDOM = 33;
    public static final int EDQUOT = 122;
    public static final int EEXIST = 17;
    public static final int EFAULT = 14;
    public static final int EFBIG = 27;
    public static final int EHOSTUNREACH = 113;
    public static final int EIDRM = 43;
    public static final int EILSEQ = 84;
    public static final int EINPROGRESS = 115;
    public static final int EINTR = 4;
    public static final int EINVAL = 22;
    public static final int EIO = 5;
    public static final int EISCONN = 106;
    public static final int EISDIR = 21;
    public static final int ELOOP = 40;
    public static final int EMFILE = 24;
    public static final int EMLINK = 31;
    public static final int EMSGSIZE = 90;
    public static final int EMULTIHOP = 72;
    public static final int ENAMETOOLONG = 36;
    public static final int ENETDOWN = 100;
    public static final int ENETRESET = 102;
    public static final int ENETUNREACH = 101;
    public static final int ENFILE = 23;
    public static final int ENOBUFS = 105;
    public static final int ENODATA = 61;
    public static final int ENODEV = 19;
    public static final int ENOENT = 2;
    public static final int ENOEXEC = 8;
    public static final int ENOLCK = 37;
    public static final int ENOLINK = 67;
    public static final int ENOMEM = 12;
    public static final int ENOMSG = 42;
    public static final int ENONET = 64;
    public static final int ENOPROTOOPT = 92;
    public static final int ENOSPC = 28;
    public static final int ENOSR = 63;
    public static final int ENOSTR = 60;
    public static final int ENOSYS = 38;
    public static final int ENOTCONN = 107;
    public static final int ENOTDIR = 20;
    public static final int ENOTEMPTY = 39;
    public static final int ENOTSOCK = 88;
    public static final int ENOTSUP = 95;
    public static final int ENOTTY = 25;
    public static final int ENXIO = 6;
    public static final int EOPNOTSUPP = 95;
    public static final int EOVERFLOW = 75;
    public static final int EPERM = 1;
    public static final int EPIPE = 32;
    public static final int EPROTO = 71;
    public static final int EPROTONOSUPPORT = 93;
    public static final int EPROTOTYPE = 91;
    public static final int ERANGE = 34;
    public static final int EROFS = 30;
    public static final int ESPIPE = 29;
    public static final int ESRCH = 3;
    public static final int ESTALE = 116;
    public static final int ETIME = 62;
    public static final int ETIMEDOUT = 110;
    public static final int ETXTBSY = 26;
    public static final int EXDEV = 18;
    public static final int EXIT_FAILURE = 1;
    public static final int EXIT_SUCCESS = 0;
    public static final int FD_CLOEXEC = 1;
    public static final int F_DUPFD = 0;
    public static final int F_DUPFD_CLOEXEC = 1030;
    public static final int F_GETFD = 1;
    public static final int F_GETFL = 3;
    public static final int F_GETLK = 5;
    public static final int F_GETLK64 = 5;
    public static final int F_GETOWN = 9;
    public static final int F_OK = 0;
    public static final int F_RDLCK = 0;
    public static final int F_SETFD = 2;
    public static final int F_SETFL = 4;
    public static final int F_SETLK = 6;
    public static final int F_SETLK64 = 6;
    public static final int F_SETLKW = 7;
    public static final int F_SETLKW64 = 7;
    public static final int F_SETOWN = 8;
    public static final int F_UNLCK = 2;
    public static final int F_WRLCK = 1;
    public static final int IFA_F_DADFAILED = 8;
    public static final int IFA_F_DEPRECATED = 32;
    public static final int IFA_F_HOMEADDRESS = 16;
    public static final int IFA_F_MANAGETEMPADDR = 256;
    public static final int IFA_F_NODAD = 2;
    public static final int IFA_F_NOPREFIXROUTE = 512;
    public static final int IFA_F_OPTIMISTIC = 4;
    public static final int IFA_F_PERMANENT = 128;
    public static final int IFA_F_SECONDARY = 1;
    public static final int IFA_F_TEMPORARY = 1;
    public static final int IFA_F_TENTATIVE = 64;
    public static final int IFF_ALLMULTI = 512;
    public static final int IFF_AUTOMEDIA = 16384;
    public static final int IFF_BROADCAST = 2;
    public static final int IFF_DEBUG = 4;
    public static final int IFF_DYNAMIC = 32768;
    public static final int IFF_LOOPBACK = 8;
    public static final int IFF_MASTER = 1024;
    public static final int IFF_MULTICAST = 4096;
    public static final int IFF_NOARP = 128;
    public static final int IFF_NOTRAILERS = 32;
    public static final int IFF_POINTOPOINT = 16;
    public static final int IFF_PORTSEL = 8192;
    public static final int IFF_PROMISC = 256;
    public static final int IFF_RUNNING = 64;
    public static final int IFF_SLAVE = 2048;
    public static final int IFF_UP = 1;
    public static final int IPPROTO_ICMP = 1;
    public static final int IPPROTO_ICMPV6 = 58;
    public static final int IPPROTO_IP = 0;
    public static final int IPPROTO_IPV6 = 41;
    public static final int IPPROTO_RAW = 255;
    public static final int IPPROTO_TCP = 6;
    public static final int IPPROTO_UDP = 17;
    public static final int MAP_FIXED = 16;
    public static final int MAP_ANONYMOUS = 32;
    public static final int MAP_PRIVATE = 2;
    public static final int MAP_SHARED = 1;
    public static final int MFD_CLOEXEC = 1;
    public static final int MSG_CTRUNC = 8;
    public static final int MSG_DONTROUTE = 4;
    public static final int MSG_EOR = 128;
    public static final int MSG_OOB = 1;
    public static final int MSG_PEEK = 2;
    public static final int MSG_TRUNC = 32;
    public static final int MSG_WAITALL = 256;
    public static final int MS_ASYNC = 1;
    public static final int MS_INVALIDATE = 2;
    public static final int MS_SYNC = 4;
    public static final int O_ACCMODE = 03;
    public static final int O_APPEND = 02000;
    public static final int O_CLOEXEC = 02000000;
    public static final int O_CREAT = 0100;
    public static final int O_EXCL = 0200;
    public static final int O_NOCTTY = 0400;
    public static final int O_NOFOLLOW = 0100000;
    public static final int O_NONBLOCK = 04000;
    public static final int O_RDONLY = 0;
    public static final int O_RDWR = 02;
    public static final int O_SYNC = 04010000;
    public static final int O_DSYNC = 010000;
    public static final int O_TRUNC = 01000;
    public static final int O_WRONLY = 01;
    public static final int POLLERR = 8;
    public static final int POLLHUP = 16;
    public static final int POLLIN = 1;
    public static final int POLLNVAL = 32;
    public static final int POLLOUT = 4;
    public static final int POLLPRI = 2;
    public static final int POLLRDBAND = 128;
    public static final int POLLRDNORM = 64;
    public static final int POLLWRBAND = 512;
    public static final int POLLWRNORM = 256;
    public static final int PR_GET_DUMPABLE = 3;
    public static final int PR_SET_DUMPABLE = 4;
    public static final int PR_SET_NO_NEW_PRIVS = 38;
    public static final int PROT_EXEC = 4;
    public static final int PROT_NONE = 0;
    public static final int PROT_READ = 1;
    public static final int PROT_WRITE = 2;
    public static final int R_OK = 4;
    public static final int RT_SCOPE_HOST = 254;
    public static final int RT_SCOPE_LINK = 253;
    public static final int RT_SCOPE_NOWHERE = 255;
    public static final int RT_SCOPE_SITE = 200;
    public static final int RT_SCOPE_UNIVERSE = 0;
    public static final int SEEK_CUR = 1;
    public static final int SEEK_END = 2;
    public static final int SEEK_SET = 0;
    public static final int SHUT_RD = 0;
    public static final int SHUT_RDWR = 2;
    public static final int SHUT_WR = 1;
    public static final int SIGABRT = 6;
    public static final int SIGALRM = 14;
    public static final int SIGBUS = 7;
    public static final int SIGCHLD = 17;
    public static final int SIGCONT = 18;
    public static final int SIGFPE = 8;
    public static final int SIGHUP = 1;
    public static final int SIGILL = 4;
    public static final int SIGINT = 2;
    public static final int SIGIO = 29;
    public static final int SIGKILL = 9;
    public static final int SIGPIPE = 13;
    public static final int SIGPROF = 27;
    public static final int SIGPWR = 30;
    public static final int SIGQUIT = 3;
    public static final int SIGSEGV = 11;
    public static final int SIGSTKFLT = 16;
    public static final int SIGSTOP = 19;
    public static final int SIGSYS = 31;
    public static final int SIGTERM = 15;
    public static final int SIGTRAP = 5;
    public static final int SIGTSTP = 20;
    public static final int SIGTTIN = 21;
    public static final int SIGTTOU = 22;
    public static final int SIGURG = 23;
    public static final int SIGUSR1 = 10;
    public static final int SIGUSR2 = 12;
    public static final int SIGVTALRM = 26;
    public static final int SIGWINCH = 28;
    public static final int SIGXCPU = 24;
    public static final int SIGXFSZ = 25;
    public static final int SOCK_CLOEXEC = 524288;
    public static final int SOCK_DGRAM = 2;
    public static final int SOCK_NONBLOCK = 2048;
    public static final int SOCK_RAW = 3;
    public static final int SOCK_SEQPACKET = 5;
    public static final int SOCK_STREAM = 1;
    public static final int SOL_SOCKET = 1;
    public static final int SOL_UDP = 17;
    public static final int SO_BINDTODEVICE = 25;
    public static final int SO_BROADCAST = 6;
    public static final int SO_DEBUG = 1;
    public static final int SO_DONTROUTE = 5;
    public static final int SO_ERROR = 4;
    public static final int SO_KEEPALIVE = 9;
    public static final int SO_LINGER = 13;
    public static final int SO_OOBINLINE = 10;
    public static final int SO_PASSCRED = 16;
    public static final int SO_PEERCRED = 17;
    public static final int SO_RCVBUF = 8;
    public static final int SO_RCVLOWAT = 18;
    public static final int SO_RCVTIMEO = 20;
    public static final int SO_REUSEADDR = 2;
    public static final int SO_SNDBUF = 7;
    public static final int SO_SNDLOWAT = 19;
    public static final int SO_SNDTIMEO = 21;
    public static final int SO_TYPE = 3;
    public static final int STDERR_FILENO = 2;
    public static final int STDIN_FILENO = 0;
    public static final int STDOUT_FILENO = 1;
    public static final int S_IFBLK = 060000;
    public static final int S_IFCHR = 020000;
    public static final int S_IFDIR = 040000;
    public static final int S_IFIFO = 010000;
    public static final int S_IFLNK = 0120000;
    public static final int S_IFMT = 0170000;
    public static final int S_IFREG = 0100000;
    public static final int S_IFSOCK = 0140000;
    public static final int S_IRGRP = 040;
    public static final int S_IROTH = 04;
    public static final int S_IRUSR = 0400;
    public static final int S_IRWXG = 070;
    public static final int S_IRWXO = 07;
    public static final int S_IRWXU = 0700;
    public static final int S_ISGID = 02000;
    public static final int S_ISUID = 04000;
    public static final int S_ISVTX = 01000;
    public static final int S_IWGRP = 020;
    public static final int S_IWOTH = 02;
    public static final int S_IWUSR = 0200;
    public static final int S_IXGRP = 010;
    public static final int S_IXOTH = 01;
    public static final int S_IXUSR = 0100;
    public static final int TCP_NODELAY = 1;
    public static final int TCP_USER_TIMEOUT = 18;
    public static final int WCONTINUED = 8;
    public static final int WEXITED = 4;
    public static final int WNOHANG = 1;
    public static final int WNOWAIT = 16777216;
    public static final int WSTOPPED = 2;
    public static final int WUNTRACED = 2;
    public static final int W_OK = 2;
    public static final int X_OK = 1;
    public static final int O_DIRECT = 0200000;
    public static final int _SC_ARG_MAX = 0;
    public static final int _SC_CLK_TCK = 6;
    public static final int _SC_OPEN_MAX = 11;
    public static final int _SC_PAGESIZE = 39;
    public static final int _SC_PAGE_SIZE = 40;
    public static final int _SC_NPROCESSORS_CONF = 96;
    public static final int _SC_NPROCESSORS_ONLN = 97;
    public static final int _SC_PHYS_PAGES = 98;
    public static final int _SC_AVPHYS_PAGES = 99;

    private OsConstants() {}

    public static boolean S_ISBLK(int mode) {
        return (mode & S_IFMT) == S_IFBLK;
    }

    public static boolean S_ISCHR(int mode) {
        return (mode & S_IFMT) == S_IFCHR;
    }

    public static boolean S_ISDIR(int mode) {
        return (mode & S_IFMT) == S_IFDIR;
    }

    public static boolean S_ISFIFO(int mode) {
        return (mode & S_IFMT) == S_IFIFO;
    }

    public static boolean S_ISLNK(int mode) {
        return (mode & S_IFMT) == S_IFLNK;
    }

    public static boolean S_ISREG(int mode) {
        return (mode & S_IFMT) == S_IFREG;
    }

    public static boolean S_ISSOCK(int mode) {
        return (mode & S_IFMT) == S_IFSOCK;
    }

    public static int WEXITSTATUS(int status) {
        return status >> 8 & 0xff;
    }

    public static int WTERMSIG(int status) {
        return status & 0x7f;
    }

    public static boolean WIFEXITED(int status) {
        return WTERMSIG(status) == 0;
    }

    /** Null for a number that is no error's. */
    public static String errnoName(int errno) {
        return ConstantNames.nameOf(OsConstants.class, "E(?!XIT_|OPNOTSUPP)\\w+", errno);
    }
}
