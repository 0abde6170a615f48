"""Answers each line of JSON, {path, language}, with {text, megabytes}. Its one argument is the model."""

import json
import os
import resource
import sys

from faster_whisper import BatchedInferencePipeline, WhisperModel

model = WhisperModel(sys.argv[1], device="cpu", compute_type="int8", cpu_threads=os.cpu_count() or 1)
pipeline = BatchedInferencePipeline(model)
for line in sys.stdin:
    job = json.loads(line)
    segments, _ = pipeline.transcribe(
        job["path"], language=job["language"], beam_size=1, batch_size=8, word_timestamps=True
    )
    text = "".join(segment.text for segment in segments)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(json.dumps({"text": text, "megabytes": round(peak)}), flush=True)
