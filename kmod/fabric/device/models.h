/* SPDX-License-Identifier: GPL-2.0-only */
/* The models that a function can have. */
#ifndef FABRIC_DEVICE_MODELS_H
#define FABRIC_DEVICE_MODELS_H

#include "fabric/function/function.h"

/* One row for each endpoint model. Add at the end: the position is the default Device ID. */
#define FABRIC_ENDPOINT_MODELS(row)	\
	row(fabric_memory_model)	\
	row(fabric_dma_model)

#define FABRIC_DECLARE_MODEL(name)	extern const struct fabric_model_ops name;
FABRIC_ENDPOINT_MODELS(FABRIC_DECLARE_MODEL)

const struct fabric_model_ops *fabric_model_ops(unsigned int model);

#endif /* FABRIC_DEVICE_MODELS_H */
