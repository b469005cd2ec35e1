"""Importing this fails unless PyTorch is the one that the package was built for."""

import torch
from _btzero_command import torch_mismatch

if fault := torch_mismatch(str(torch.__version__)):
    raise ImportError(fault)
