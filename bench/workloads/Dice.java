/** Repeatable inputs, from a xorshift generator. */
final class Dice {
    private long state = 0x9e3779b97f4a7c15L;

    int below(int limit) {
        state ^= state << 13;
        state ^= state >>> 7;
        state ^= state << 17;
        return (int) ((state >>> 33) % limit);
    }

    /** One of about 4,000 words, of which some are far more common than others. */
    String word() {
        StringBuilder word = new StringBuilder();
        for (int rank = 16 + below(1 + below(4000)); rank > 0; rank /= 16) {
            word.append("bdfgklmnprstvwyz".charAt(rank % 16)).append("aeiou".charAt(rank % 5));
        }
        return word.toString();
    }

    String prose(int words) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < words; i++) {
            text.append(word()).append(below(12) == 0 ? ".\n" : " ");
        }
        return text.toString();
    }
}
