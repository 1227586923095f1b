"""What the peers share: reading the scene that scene-file.ts wrote, and timing the drawing and encoding of it."""
import json
import os
import resource
import subprocess
import sys
import time

import numpy as np

FOLDER, VIDEO, RAW_FRAMES = sys.argv[1:4]
with open(os.path.join(FOLDER, "scene.json"), encoding="utf8") as file:
    SCENE = json.load(file)
WIDTH, HEIGHT = SCENE["width"], SCENE["height"]


def mesh_array(number, name, columns, dtype=np.float32):
    return np.fromfile(os.path.join(FOLDER, f"{number}.{name}"), dtype).reshape(-1, columns)


def matrix_of(numbers):
    return np.array(numbers).reshape(4, 4).T


def run(draw):
    """Pipes draw(frame), RGB from the bottom row up, to ffmpeg, and prints the measurements as JSON."""
    ffmpeg = subprocess.Popen(
        ["ffmpeg", "-y", "-loglevel", "error", "-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{WIDTH}x{HEIGHT}",
         "-r", str(SCENE["fps"]), "-i", "-", "-vf", "vflip", "-preset", "veryfast", "-pix_fmt", "yuv420p", VIDEO],
        stdin=subprocess.PIPE,
    )
    drawing, keeping_cpu, keeping_wall = [], 0, 0
    with open(RAW_FRAMES, "wb") as raw:
        for frame in SCENE["frames"]:
            start = time.process_time()
            pixels = draw(frame)
            drawing.append(time.process_time() - start)
            ffmpeg.stdin.write(pixels)
            # Keeping the frames, to judge the video against, is no part of the peer's work.
            cpu, wall = time.process_time(), time.perf_counter()
            raw.write(pixels)
            keeping_cpu += time.process_time() - cpu
            keeping_wall += time.perf_counter() - wall
    ffmpeg.stdin.close()
    ffmpeg.wait()
    usages = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    print(json.dumps({
        # The first frame uploads the meshes and compiles the shaders.
        "drawSeconds": sum(drawing[1:]) / len(drawing[1:]),
        "cpuSeconds": sum(usage.ru_utime + usage.ru_stime for usage in usages) - keeping_cpu,
        "megabytes": sum(usage.ru_maxrss for usage in usages) / 1024,
        "uncountedSeconds": keeping_wall,
    }))
