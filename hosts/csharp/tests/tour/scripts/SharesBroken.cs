class SharesBroken {
    string count = Shared.Tally.Count; // fails: (CS0029)
}
