package java.net.http;

interface HttpRequest$Builder_ {
    default HttpRequest.Builder HEAD() {
        return ((HttpRequest.Builder) this).method("HEAD", HttpRequest.BodyPublishers.noBody());
    }
}
