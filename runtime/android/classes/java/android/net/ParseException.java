package android.net;

public class ParseException extends RuntimeException {
    public String response;

    public ParseException(String response) {
        super(response);
        this.response = response;
    }

    public ParseException(String response, Throwable cause) {
        super(response, cause);
        this.response = response;
    }
}
