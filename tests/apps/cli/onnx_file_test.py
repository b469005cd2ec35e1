"""An exported file is valid ONNX, with the documented inputs and outputs."""

import unittest

from support import ProgramTest, need

onnx = need("onnx")


# OpenCV 4.13 has read files of these operators, and given the same answers as ONNX's own evaluator.
KNOWN_TO_OPENCV = {"Add", "BatchNormalization", "Concat", "Conv", "Flatten", "Gather", "Gemm"}
KNOWN_TO_OPENCV |= {"Identity", "Max", "Mul", "Pad", "Relu", "Slice", "Squeeze", "Sub", "Tanh"}
KNOWN_TO_OPENCV |= {"Transpose"}


def shape(value):
    return [dim.dim_param or dim.dim_value for dim in value.type.tensor_type.shape.dim]


class OnnxFile(ProgramTest):
    def test_passes_the_checker_has_the_documented_shapes_and_suits_opencv(self):
        for family in ("sparse", "resnet"):
            with self.subTest(family):
                model = onnx.load(str(self.exported(family, "breakthrough-4x6")[1]))
                onnx.checker.check_model(model, full_check=True)
                values = [*model.graph.input, *model.graph.output]
                self.assertEqual(
                    {value.name: shape(value) for value in values},
                    {"board": ["batch", 3, 6, 4], "policy": ["batch", 72], "value": ["batch"]},
                )
                nodes = model.graph.node
                self.assertLessEqual({node.op_type for node in nodes}, KNOWN_TO_OPENCV)
                # A fifth input would be the steps, and it gets the shape wrong for negative ones.
                self.assertEqual(
                    {len(node.input) for node in nodes if node.op_type == "Slice"}, {4}
                )

    def test_its_doc_strings_explain_every_plane_and_output(self):
        self.use_custom_games()
        for game, last_plane in (
            ("breakthrough-4x6", "all 1 if Black is to move"),
            ("dualthru", "1 on the pawn that may not move"),
            ("baroj", "all 1 if Black is to move"),
            ("checkers", "the plies without progress: 1 on the first squares"),
        ):
            model = onnx.load(str(self.exported("sparse", game)[1]))
            self.assertIn(f"net for {game}", model.doc_string)
            board = model.graph.input[0]
            last_line = board.doc_string.splitlines()[-1]
            self.assertIn(f"Plane {shape(board)[1] - 1}: {last_plane}", last_line)
            policy, value = model.graph.output
            self.assertIn("moves_white", policy.doc_string)
            self.assertIn("side to move", value.doc_string)


if __name__ == "__main__":
    unittest.main()
