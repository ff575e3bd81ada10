package android.text.style;

import android.os.Parcel;
import android.text.ParcelableSpan;

public interface LeadingMarginSpan extends ParagraphStyle {
    int getLeadingMargin(boolean isFirstLine);

    class Standard implements LeadingMarginSpan, ParcelableSpan {
        private final int first;
        private final int rest;

        public Standard(int first, int rest) {
            this.first = first;
            this.rest = rest;
        }

        public Standard(int every) {
            this(every, every);
        }

        public Standard(Parcel in) {
            this(in.readInt(), in.readInt());
        }

        @Override
        public int getLeadingMargin(boolean isFirstLine) {
            return isFirstLine ? first : rest;
        }

        @Override
        public int getSpanTypeId() {
            return 10;
        }

        @Override
        public int describeContents() {
            return 0;
        }

        @Override
        public void writeToParcel(Parcel out, int flags) {
            out.writeInt(first);
            out.writeInt(rest);
        }
    }
}
