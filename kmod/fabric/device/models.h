/* SPDX-License-Identifier: GPL-2.0-only */
/* The models that a function can have. */
#ifndef FABRIC_DEVICE_MODELS_H
#define FABRIC_DEVICE_MODELS_H

#include "fabric/function/function.h"

/* One row for each endpoint model. Add at the end: the position is the default Device ID. */
#define FAB_ENDPOINT_MODELS(row)	\
	row(fabric_memory_model)	\
	row(fabric_dma_model)

#define FAB_DECLARE_MODEL(name)	extern const struct fab_model_ops name;
FAB_ENDPOINT_MODELS(FAB_DECLARE_MODEL)

const struct fab_model_ops *fab_model_ops(unsigned int model);

#endif /* FABRIC_DEVICE_MODELS_H */
