import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

/** Decimals and dates: the repayment of loans, month by month. */
class Interest implements Workload {
    private final int loans;

    Interest(int size) {
        loans = 3 * size;
    }

    public long run() {
        BigDecimal paid = BigDecimal.ZERO;
        for (int loan = 0; loan < loans; loan++) {
            BigDecimal owed = BigDecimal.valueOf(250_000_00 + 1000 * loan, 2), instalment = new BigDecimal("1700.00");
            BigDecimal daily = BigDecimal.valueOf(300 + loan % 200, 4).divide(BigDecimal.valueOf(365), MathContext.DECIMAL128);
            for (LocalDate day = LocalDate.of(2000, 1, 1).plusDays(loan); owed.signum() > 0; ) {
                LocalDate due = day.plusMonths(1);
                BigDecimal days = BigDecimal.valueOf(ChronoUnit.DAYS.between(day, due));
                BigDecimal interest = owed.multiply(daily).multiply(days).setScale(2, RoundingMode.HALF_EVEN);
                owed = owed.add(interest).subtract(instalment);
                paid = paid.add(interest);
                day = due;
            }
        }
        return paid.unscaledValue().longValueExact();
    }
}
