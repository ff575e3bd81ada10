/** Moves planets round a sun, with a new immutable vector for every step of the arithmetic. */
public class Orbits {
    record Vector(double x, double y) {
        Vector plus(Vector other) {
            return new Vector(x + other.x, y + other.y);
        }

        Vector times(double factor) {
            return new Vector(x * factor, y * factor);
        }

        double length() {
            return Math.sqrt(x * x + y * y);
        }
    }

    static double distanceAfter(double radius, int steps) {
        double tick = 1e-3;
        Vector position = new Vector(radius, 0);
        Vector velocity = new Vector(0, 1.1 / Math.sqrt(radius));
        for (int step = 0; step < steps; step++) {
            double distance = position.length();
            velocity = velocity.plus(position.times(-tick / (distance * distance * distance)));
            position = position.plus(velocity.times(tick));
        }
        return position.length();
    }

    public static void main(String[] args) {
        for (int planet = 1; planet <= 5; planet++) {
            long start = System.nanoTime();
            double distance = distanceAfter(planet, 1_000_000);
            System.out.printf("planet %d ends at %.6f, after %d ms%n", planet, distance, (System.nanoTime() - start) / 1_000_000);
        }
    }
}
