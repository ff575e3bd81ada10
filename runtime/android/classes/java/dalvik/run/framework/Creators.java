package dalvik.run.framework;

import android.os.Parcel;
import android.os.Parcelable;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Makes the {@code CREATOR} of a parcelable class. */
public final class Creators {
    private Creators() {}

    public static <T> Parcelable.Creator<T> of(Function<Parcel, T> reader, IntFunction<T[]> arrays) {
        return new Parcelable.Creator<>() {
            @Override
            public T createFromParcel(Parcel in) {
                return reader.apply(in);
            }

            @Override
            public T[] newArray(int size) {
                return arrays.apply(size);
            }
        };
    }
}
