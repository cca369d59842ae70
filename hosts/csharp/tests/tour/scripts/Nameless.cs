// fails in the file: its hooks belong in a class named Nameless
class Other {}
