package java.util.spi;

import java.util.Optional;

interface ToolProvider_ {
    default Optional<String> description() {
        return Optional.empty();
    }
}
