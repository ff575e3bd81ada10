package sun.java2d.cmm;

import java.awt.color.ICC_Profile;
import java.util.ArrayList;
import java.util.List;

/** Colour management by ICC profiles, in place of the JDK's native engine. */
final class IccColours implements PCMM {
    static final IccColours INSTANCE = new IccColours();

    @Override
    public Profile loadProfile(byte[] data) {
        return new IccFile(data);
    }

    @Override
    public byte[] getProfileData(Profile profile) {
        return ((IccFile) profile).bytes();
    }

    @Override
    public byte[] getTagData(Profile profile, int signature) {
        return ((IccFile) profile).tag(signature).array();
    }

    @Override
    public void setTagData(Profile profile, int signature, byte[] data) {
        ((IccFile) profile).setTag(signature, data);
    }

    @Override
    public ColorTransform createTransform(ICC_Profile profile, int intent, int direction) {
        return new IccTransform(List.of(new IccDevice(new IccFile(profile.getData()), profile.getNumComponents(), intent)));
    }

    @Override
    public ColorTransform createTransform(ColorTransform[] steps) {
        List<IccDevice> devices = new ArrayList<>();
        for (ColorTransform step : steps) {
            devices.addAll(((IccTransform) step).devices);
        }
        return new IccTransform(devices);
    }
}
