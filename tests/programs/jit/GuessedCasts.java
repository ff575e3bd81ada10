// A cast that has seen one class checks for exactly that one. Learning later that the object is of that class
// or a subclass must not remove the check, since calls have been bound by it.
public class GuessedCasts {
    static class Animal {
        String sound() {
            return "silence";
        }
    }

    static class Dog extends Animal {
        @Override
        String sound() {
            return "bark";
        }
    }

    static Object held;

    static String throughField(Animal animal) {
        held = animal;
        return ((Animal) held).sound();
    }

    static boolean isDog(Animal animal) {
        held = animal;
        Animal again = (Animal) held;
        return again instanceof Dog;
    }

    static String ask(Animal animal, int times) {
        String sound = null;
        boolean isDog = false;
        for (int i = 0; i < times; i++) {
            sound = throughField(animal);
            isDog = isDog(animal);
        }
        return sound + " " + isDog;
    }

    public static void main(String[] args) {
        Animal plain = new Animal(), dog = new Dog();
        String before = null;
        for (int round = 0; round < 1_000; round++) {
            before = ask(plain, 50);
        }
        System.out.println(before);
        System.out.println(ask(dog, 1));
    }
}
