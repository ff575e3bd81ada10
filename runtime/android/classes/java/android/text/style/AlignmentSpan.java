package android.text.style;

import android.os.Parcel;
import android.text.Layout$Alignment;
import android.text.ParcelableSpan;

public interface AlignmentSpan extends ParagraphStyle {
    Layout$Alignment getAlignment();

    class Standard implements AlignmentSpan, ParcelableSpan {
        private final Layout$Alignment alignment;

        public Standard(Layout$Alignment alignment) {
            this.alignment = alignment;
        }

        public Standard(Parcel in) {
            this(Layout$Alignment.valueOf(in.readString()));
        }

        @Override
        public Layout$Alignment getAlignment() {
            return alignment;
        }

        @Override
        public int getSpanTypeId() {
            return 1;
        }

        @Override
        public int describeContents() {
            return 0;
        }

        @Override
        public void writeToParcel(Parcel out, int flags) {
            out.writeString(alignment.name());
        }

        @Override
        public String toString() {
            return "AlignmentSpan.Standard{alignment=" + alignment + "}";
        }
    }
}
