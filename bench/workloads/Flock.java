import java.util.ArrayList;
import java.util.List;

/** Small immutable objects: birds steer towards their neighbours. */
class Flock implements Workload {
    private record Vector(double x, double y) {
        Vector plus(Vector other) {
            return new Vector(x + other.x, y + other.y);
        }

        Vector minus(Vector other) {
            return plus(other.times(-1));
        }

        Vector times(double factor) {
            return new Vector(x * factor, y * factor);
        }

        double squared() {
            return x * x + y * y;
        }
    }

    private record Bird(Vector place, Vector speed) {
        Bird steered(List<Bird> flock) {
            Vector pull = new Vector(0, 0);
            for (Bird other : flock) {
                Vector gap = other.place.minus(place);
                if (gap.squared() < 40_000) {
                    pull = pull.plus(gap.times(0.0001)).plus(other.speed.minus(speed).times(0.001));
                }
            }
            return new Bird(place.plus(speed), speed.plus(pull));
        }
    }

    private final int steps;

    Flock(int size) {
        steps = size;
    }

    public long run() {
        Dice dice = new Dice();
        List<Bird> flock = new ArrayList<>();
        while (flock.size() < 300) {
            flock.add(new Bird(new Vector(dice.below(500), dice.below(500)), new Vector(dice.below(5), dice.below(5))));
        }
        for (int step = 0; step < steps; step++) {
            List<Bird> before = List.copyOf(flock);
            flock.replaceAll(bird -> bird.steered(before));
        }
        return flock.hashCode();
    }
}
