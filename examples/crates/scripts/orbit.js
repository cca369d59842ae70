// Turns the camera's parent, and so swings the camera round the yard.
import { Clock, Transform3D } from "troupe";

export function on_fixed_update() {
    Transform3D.set_rotation(null, 0, -0.12 * Clock.time(), 0);
}
