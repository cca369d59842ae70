// properties: {"counts": [1, 2.5]}
// fails in the file: the property 'counts'[1] is 2.5, which does not fit int
class Misfit {
    int[] counts;
}
