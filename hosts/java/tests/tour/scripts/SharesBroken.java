class SharesBroken {
    String count = shared.Tally.count; // fails: int cannot be converted to java.lang.String
}
