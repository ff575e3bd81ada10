package java.util.regex;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern.CharPredicate;

/** Parses one of ICU's character classes. Of its operators, {@code &&} and {@code --} bind least. */
final class IcuSets {
    private enum Operator { UNION, INTERSECTION, DIFFERENCE }

    /** What was read last, which decides what a hyphen or an ampersand means. */
    private enum Previous { NOTHING, LITERAL, RANGE, SET, OPERATOR }

    private final IcuScanner in;

    /** What stands before the last doubled operator, and before the last nested set. Each may be null. */
    private CharPredicate looseOperand, tightOperand;
    private Operator loose, tight;

    private Union members = new Union();
    private Previous previous = Previous.NOTHING;
    private int lastLiteral;

    IcuSets(IcuScanner in) {
        this.in = in;
    }

    /** The class whose opening bracket has just been read. */
    CharPredicate bracketed() {
        boolean isNegated = in.take('^');
        if (!isNegated && in.current == ':' && isPosixName()) {
            return posixName();
        }
        if (in.take(']')) {
            literal(']');
        }
        while (in.current != ']' || previous == Previous.OPERATOR) {
            item();
        }
        applyLoose();
        CharPredicate set = in.has(Pattern.CASE_INSENSITIVE) ? CaseFolding.closure(members) : members;
        in.advance();
        return isNegated ? set.negate() : set;
    }

    /** The rest of <code>\p{name}</code>, whose letter is current. */
    CharPredicate property() {
        boolean isNegated = in.current == 'P';
        return named(in.braced(), isNegated);
    }

    private boolean isPosixName() {
        IcuScanner ahead = in.fork();
        ahead.advance();
        ahead.take('^');
        do {
            ahead.advance();
        } while (ahead.current != ':' && ahead.current != IcuScanner.END && (ahead.current & IcuScanner.QUOTED) == 0);
        return ahead.take(':') && ahead.literal() == ']';
    }

    private CharPredicate posixName() {
        in.advance();
        boolean isNegated = in.take('^');
        StringBuilder name = new StringBuilder();
        do {
            name.appendCodePoint(in.literal());
            in.advance();
        } while (!in.take(':'));
        return named(name.toString(), isNegated);
    }

    /** Also reads the bracket or brace after the name. */
    private CharPredicate named(String name, boolean isNegated) {
        CharPredicate set = IcuProperties.find(name);
        if (set == null) {
            throw in.error(IcuScanner.BAD_PROPERTY);
        }
        set = in.has(Pattern.CASE_INSENSITIVE) ? CaseFolding.closure(set) : set;
        in.advance();
        return isNegated ? set.negate() : set;
    }

    private void item() {
        int c = in.current, literal = in.literal();
        if (c == IcuScanner.END) {
            throw in.error("Missing closing bracket in character class");
        }
        if (c == ']') {
            throw in.error(IcuScanner.SYNTAX);
        }
        in.advance();
        if (c == '[') {
            nested(Operator.UNION);
        } else if (c == '\\') {
            escaped();
        } else if ((c == '-' || c == '&') && previous != Previous.OPERATOR) {
            operatorOrRange(c);
        } else {
            literal(literal);
        }
    }

    private void operatorOrRange(int c) {
        Operator operator = c == '-' ? Operator.DIFFERENCE : Operator.INTERSECTION;
        if (in.current == c) {
            if (previous == Previous.NOTHING) {
                throw in.error(IcuScanner.SYNTAX);
            }
            in.advance();
            applyLoose();
            looseOperand = members;
            loose = operator;
            members = new Union();
            previous = Previous.OPERATOR;
        } else if (previous == Previous.SET && in.take('[')) {
            nested(operator);
        } else if (previous == Previous.LITERAL && c == '-' && in.current != '[' && in.current != ']') {
            range();
        } else {
            // ICU does not note this one as the start of a range.
            members.add(c, c);
            previous = Previous.LITERAL;
        }
    }

    private void range() {
        boolean isEscaped = in.take('\\');
        if (isEscaped && in.isLetter() && "sSwWdD".indexOf(in.current) >= 0) {
            throw in.error(IcuScanner.SYNTAX);
        }
        boolean isNamed = isEscaped && in.current == 'N';
        int last = isNamed ? in.namedCharacter() : in.literal();
        if (last < lastLiteral) {
            throw in.error("In a character range [x-y], x is greater than y");
        }
        if (!isNamed) {
            in.advance();
        }
        members.add(lastLiteral, last);
        previous = Previous.RANGE;
    }

    private void escaped() {
        CharPredicate shorthand = IcuProperties.shorthand(in.current);
        if (shorthand != null) {
            in.advance();
            members.add(shorthand);
            previous = Previous.RANGE;
        } else if (in.current == 'p' || in.current == 'P') {
            members.add(property());
            previous = Previous.SET;
        } else if (in.current == 'N') {
            literal(in.namedCharacter());
        } else if (in.isLetter()) {
            throw in.error(IcuScanner.BAD_ESCAPE);
        } else {
            literal(in.literal());
            in.advance();
        }
    }

    private void literal(int c) {
        applyTight();
        members.add(c, c);
        lastLiteral = c;
        previous = Previous.LITERAL;
    }

    private void nested(Operator operator) {
        applyTight();
        tightOperand = members;
        tight = operator;
        members = new Union().add(new IcuSets(in).bracketed());
        previous = Previous.SET;
    }

    private void applyTight() {
        combine(tightOperand, tight);
        tightOperand = null;
    }

    private void applyLoose() {
        applyTight();
        combine(looseOperand, loose);
        looseOperand = null;
    }

    private void combine(CharPredicate left, Operator operator) {
        if (left == null) {
            return;
        }
        if (operator == Operator.UNION) {
            members.add(left);
        } else {
            members = new Union().add(left.and(operator == Operator.INTERSECTION ? members : members.negate()));
        }
    }

    private static final class Union implements CharPredicate {
        private final List<CharPredicate> sets = new ArrayList<>();

        /** The first and last character of each range. */
        private int[] bounds = new int[8];
        private int size;

        Union add(CharPredicate set) {
            sets.add(set);
            return this;
        }

        void add(int first, int last) {
            if (size == bounds.length) {
                bounds = Arrays.copyOf(bounds, 2 * size);
            }
            bounds[size++] = first;
            bounds[size++] = last;
        }

        @Override
        public boolean is(int c) {
            for (int i = 0; i < size; i += 2) {
                if (c >= bounds[i] && c <= bounds[i + 1]) {
                    return true;
                }
            }
            for (int i = 0; i < sets.size(); i++) {
                if (sets.get(i).is(c)) {
                    return true;
                }
            }
            return false;
        }
    }
}
